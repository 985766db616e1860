"""An invented news story, as text and as a web page."""

TITLE = "Marrowby council approves new footbridge"
PARAGRAPHS = [
    "Councillors in Marrowby voted on Tuesday to build a footbridge over the River Tull, ending a dispute "
    "that has divided the town since the old crossing was closed after floods three years ago.",
    "The bridge is expected to cost £2.4m and to open in the autumn of next year, according to a report by "
    "council officers, who said that a third of the money would come from a regional transport fund.",
    "“Children have been walking two miles to reach a school that they can see from their windows,” said "
    "Ines Okafor, who chairs the planning committee and first proposed the scheme at the café by the weir.",
    "Opponents told the meeting that the design would spoil views of the mill. They said they would study "
    "the decision with their lawyers before deciding whether to ask for a review by the county.",
]
TEXT = "\n".join(PARAGRAPHS)


def page(paragraphs=PARAGRAPHS, title=TITLE, head="", after=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f"<!doctype html><html><head><title>{title} | The Courier</title>{head}</head><body>"
        '<nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>'
        f"<article><h1>{title}</h1>{body}</article>{after}<footer>Contact us</footer></body></html>"
    )
