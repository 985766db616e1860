import json

import pytest

from ml.claims.factchecks.files import checks_on_page
from ml.claims.factchecks.ratings import meaning_of
from ml.claims.factchecks.shapes import checks_in
from tests.ml.claims.samples import MOON, PAGE, review

TIDY = json.dumps(review())
MICRODATA = f"""<article itemscope itemtype="http://schema.org/ClaimReview">
  <a itemprop="url" href="/moon">Our check</a><meta itemprop="inLanguage" content="en-GB">
  <time itemprop="datePublished" datetime="2024-03-01">Friday</time>
  <span itemprop="author" itemscope><b itemprop="name">Checkers</b></span>
  <q itemprop="claimReviewed">Astronauts brought <em>cheddar</em> cheese back from the Moon</q>
  <div itemprop="reviewRating" itemscope><meta itemprop="alternateName" content="Pants on Fire"></div>
  <div itemprop="itemReviewed" itemscope><a itemprop="appearance" href="{PAGE}">Seen here</a></div>
</article>"""


def on_page(html):
    return list(checks_on_page(html.encode(), "https://checkers.org/moon?ref=feed"))


def script(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "untidy",
    [
        f"<!-- {TIDY} -->",
        f"/*<![CDATA[*/ [{TIDY}] /*]]>*/",
        f"{TIDY};",
        TIDY[:-1] + ",}",
        TIDY.replace('"', "'"),
    ],
    ids=["comment", "cdata", "semicolon", "comma", "apostrophes"],
)
def test_untidy_json_ld_reads_as_tidy(untidy):
    assert on_page(script(untidy)) == on_page(script(TIDY)) != []


def test_a_quotation_that_nobody_escaped_stays_whole():
    (check,) = on_page(script(TIDY.replace("cheddar", '"cheddar"')))
    assert (check.claim, check.ruling) == (MOON.replace("cheddar", '"cheddar"'), "false")


def test_microdata_is_read_and_doubles_no_json_ld():
    (check,) = on_page(MICRODATA)
    assert (check.claim, check.ruling, check.publisher) == (MOON, "false", "Checkers")
    assert (check.url, check.date, check.language) == ("https://checkers.org/moon", "2024-03-01", "en")
    assert check.appearances == (PAGE,)
    assert len(on_page(script(TIDY) + MICRODATA)) == 1


@pytest.mark.parametrize(
    ("given", "rating"),
    [
        ("Faux", "Faux"),
        ({"ratingValue": "Falso"}, "Falso"),
        ({"ratingValue": 1, "bestRating": "5"}, "1/5"),
        ({"ratingValue": "-1", "bestRating": "-1"}, None),
    ],
)
def test_a_rating_wherever_it_is_put(given, rating):
    assert next(checks_in(review() | {"reviewRating": given})).rating == rating


@pytest.mark.parametrize("between", [";", " | ", "\n", ","])
def test_several_links_in_one_field(between):
    links = ("https://a.org/one,two", "https://b.org/?tags[]=x")
    assert next(checks_in(review(page=between.join(links)))).appearances == links


@pytest.mark.parametrize(
    ("rating", "meaning"),
    [
        ("KISMEN YANLIŞ", "mixed"),
        ("Yanlis", "false"),
        ("❌ ΨΕΥΔΕΣ", "false"),
        ("ENGANOSO", "mixed"),
        ("#FAKE", "false"),
        ("Fałsz - zdjęcie jest stare", "false"),
        ("Verdadeiro, mas", "mixed"),
        ("ข่าวปลอม", "false"),
        ("Unproven", "none"),
        ("True?", None),
        ("No es falso", None),
        ("5/5", None),
    ],
)
def test_ratings_in_other_languages(rating, meaning):
    assert meaning_of(rating) == meaning
