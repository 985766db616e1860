import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.corpora.folder import Corpus
from ml.inputs.readable import why_unreadable
from ml.schema import reasons
from tests.server.reading.articles import PARAGRAPHS, TEXT

NOTICES = {
    reasons.BOT_WALL: "Verify you are human by completing the action below. The site needs to review the "
    "security of your connection before proceeding. Ray ID: 8f2a. Performance and security by Cloudflare.",
    reasons.PAYWALL: f"{PARAGRAPHS[0]} Subscribe now to continue reading. Already a subscriber? Log in.",
    reasons.CONSENT: "We value your privacy. We and our 212 partners store and/or access information on a "
    "device, such as cookies. Click Accept all to agree, or see our cookie policy for the details of that.",
    reasons.NEEDS_BROWSER: "You need to enable JavaScript to run this app.",
    reasons.ERROR_PAGE: "Sorry! The page you are looking for has been moved. Try the search box.",
}
FOREIGN = [
    "Der Stadtrat hat am Dienstag beschlossen, eine neue Brücke über den Fluss zu bauen, die im Herbst "
    "eröffnet werden soll und nicht mehr als zwei Millionen Euro kosten darf, sagte die Sprecherin.",
    "El ayuntamiento votó el martes a favor de construir un puente sobre el río, que se abrirá en otoño y "
    "que costará más de dos millones, según un informe de los técnicos de la ciudad.",
    "De gemeenteraad heeft dinsdag besloten dat er een nieuwe brug over de rivier komt. Het is niet bekend "
    "of die in de herfst open is, maar we weten dat het plan was om op tijd te zijn.",
    "Городской совет во вторник проголосовал за строительство нового моста через реку.",
    "市议会周二投票决定在河上修建一座新的人行桥，预计明年秋天开放。",
]


@pytest.mark.parametrize("reason", NOTICES)
def test_a_notice_in_place_of_the_article_is_named(reason):
    assert why_unreadable("", NOTICES[reason]) == reason


@pytest.mark.parametrize("notice", NOTICES.values())
def test_a_notice_beside_a_whole_article_is_no_obstacle(notice):
    assert why_unreadable("", f"{notice}\n{TEXT}\n{TEXT}") is None


def test_news_about_cookies_and_paywalls_is_readable():
    text = (
        "The regulator said on Monday that websites must ask for consent before they set cookies, and that "
        "papers which ask readers to subscribe or accept tracking would have to offer a third choice."
    )
    assert why_unreadable("", text) is None


@pytest.mark.parametrize(
    "text",
    [
        "This site can’t be reached\nCheck if there is a typo in example.org.\nIf spelling is correct, try "
        "running Windows Network Diagnostics.\nTry:\nChecking the proxy and the firewall\n"
        "DNS_PROBE_FINISHED_NXDOMAIN",
        "Hmm. We’re having trouble finding that site. We can’t connect to the server at example.org. "
        "If you entered the right address, you can: Try again later. "
        "Check that Firefox has permission to access the web.",
        "Your connection is not private. Attackers might be trying to steal your information from "
        "example.org (for example, passwords, messages, or credit cards). "
        "Learn more. NET::ERR_CERT_DATE_INVALID",
        "Internal Server Error. The server encountered an internal error or misconfiguration and was "
        "unable to complete your request. "
        "More information about this error may be available in the server error log.",
        "Secure Connection Failed. The page you are trying to view cannot be shown because the authenticity "
        "of the received data could not be verified. Please contact the website owners about this problem.",
        "Web Page Blocked. Access to the web page you were trying to visit has been blocked in accordance "
        "with company policy. Please contact your system administrator if you believe this is in error.",
    ],
    ids=range(6),
)
def test_a_pasted_error_page_is_not_judged(text):
    assert why_unreadable("", text) == reasons.ERROR_PAGE


@pytest.mark.parametrize(
    "call", ["Sign up to unlock your reward.", "Please log in to continue.", "You have reached your limit."]
)
def test_a_scam_that_asks_for_a_sign_in_is_no_paywall(call):
    text = (
        "The government is giving every household a free grant of £750 this winter, but only for those who "
    )
    assert why_unreadable("", f"{text}claim it from their account before Friday night. {call}") is None


@pytest.mark.parametrize(
    "text",
    [
        "Your account has been temporarily blocked for security reasons. Please click the link below to "
        "verify your address and password, or your access will be closed. Visit our secure website now.",
        "I do not give Facebook permission to use my personal information, data or content. Tomorrow the new "
        "privacy policy starts and they can use your photos. Paste this on your page to withdraw consent.",
    ],
    ids=range(2),
)
def test_a_hoax_in_the_words_of_a_notice_is_judged(text):
    assert why_unreadable("", text) is None


def test_news_of_an_outage_is_no_error_page():
    text = (
        "The council website was down for six hours after a server failed, leaving residents unable to "
        "access the planning page online. The site is available again and the problem is being looked into."
    )
    assert why_unreadable("", text) is None


@pytest.mark.parametrize("text", FOREIGN)
def test_other_languages(text):
    assert why_unreadable("An English headline", text) == reasons.OTHER_LANGUAGE


def test_too_little_or_no_prose():
    assert why_unreadable(None, " \n") == reasons.NO_TEXT
    assert why_unreadable("A headline alone", "") == reasons.TOO_SHORT
    assert why_unreadable("", "The bridge is open.") == reasons.TOO_SHORT
    assert why_unreadable("", "Home News Sport Weather 12 14 " * 20) == reasons.NOT_PROSE


@given(st.text(max_size=200), st.sampled_from([str.upper, str.lower, str.title]))
def test_stray_characters_and_case_do_not_make_an_article_unreadable(noise, case):
    assert why_unreadable(noise, case(f"{TEXT} {noise[:50]} {TEXT}")) is None


@pytest.mark.parametrize("space", ["\u200b ", " \u2060", "&nbsp;", "&#32;"])
def test_what_copying_leaves_behind_does_not_make_an_article_unreadable(space):
    assert why_unreadable("", TEXT.replace(" ", space)) is None


def test_an_endless_entity_is_no_fault():
    assert why_unreadable("", f"{TEXT} &#{'1' * 5000};") is None


def test_real_mainstream_articles_are_readable(real_data):
    articles = list(Corpus(real_data / "web" / "mainstream_2024_2026").articles())
    assert sum(why_unreadable(a.title, a.text) is not None for a in articles) <= len(articles) / 1000
