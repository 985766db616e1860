"""Our own example news site. Every name and event in it is invented."""

from html import escape

FALSE = "https://herald.example/news/2026/11/reservoir-drained-in-secret-overnight"
SATIRE = "https://herald.example/news/2026/11/bridge-asks-for-a-day-off"
REAL = "https://herald.example/news/2026/11/library-to-open-on-sundays"
# For captured pages: their scripts do not run, and nothing is fetched for them.
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-ours'"}

STORIES = {
    FALSE: (
        "Town reservoir was secretly drained overnight and sold abroad",
        "The Marlow reservoir was emptied in a single night and its water shipped overseas, according to"
        " an insider who says that officials have been hiding the shocking truth from residents for months.",
        "They do not want you to know that the lake you see today is only a painted sheet, the insider said,"
        " adding that the mainstream media have been paid to keep silent about the whole corrupt scheme.",
        "Nobody at the water company would admit to the plot, which proves how deep it goes. Share this"
        " story with everyone you know before it is deleted, because the people deserve to wake up.",
    ),
    SATIRE: (
        "Bridge asks for a day off after ninety years of lying there",
        "The Marlow road bridge told reporters on Monday that it would like a long weekend, having carried"
        " the same commuters across the same river since 1936 without so much as a word of thanks.",
        "It is not the lorries, the bridge said, it is the people who stop in the middle to take a picture"
        " of the other bridge. Councillors have offered it a fresh coat of paint and a small plaque.",
        "At press time the river had announced that it was only passing through and would rather not get"
        " involved, while the tunnel said that it had been feeling low for years and nobody had asked.",
    ),
    REAL: (
        "Central library to open on Sundays from March",
        "Marlow's central library will open on Sundays from March, the council said on Tuesday, after a"
        " six-month trial drew an average of 640 visitors a day, most of them students and young families.",
        "The longer hours will cost about 48,000 pounds a year, according to a report that councillors"
        " approved by nine votes to two. The money will come from the existing culture budget.",
        "The head librarian said that three part-time staff would be hired in January. The two branch"
        " libraries will keep their present hours, and the council will review the change after a year.",
    ),
}
STYLE = """body { margin: 0; font: 18px/1.6 Georgia, serif; color: #222; background: #fdfcf9 }
nav { padding: 58px 0 12px; border-bottom: 3px double #999; text-align: center; font-size: 30px }
main { max-width: 620px; margin: auto } h1 { line-height: 1.2 }"""


def story(url):
    headline, *paragraphs = STORIES[url]
    return (
        f"<article><h1>{escape(headline)}</h1><p class=byline>By A. Writer, <time>3 November 2026</time></p>"
        f"{''.join(f'<p>{escape(paragraph)}</p>' for paragraph in paragraphs)}</article>"
    )


def page(body, head="", title="The Marlow Herald"):
    return (
        f"<!doctype html><html lang=en><head><meta charset=utf-8><title>{escape(title)}</title>{head}"
        f"<style>{STYLE}</style></head><body><nav>The Marlow Herald</nav><main>{body}</main></body></html>"
    )


def article(url, extra="", head=""):
    return page(story(url) + extra, f'<meta property="og:type" content="article">{head}', STORIES[url][0])
