from ml.schema.inputs import ArticleInput
from ml.support.parallel import WORTH_SHARING
from server.reading import read_articles
from tests.server.reading.articles import TEXT, page


def test_a_batch_shared_among_processes_keeps_its_order():
    titles = [f"Marrowby approves footbridge number {n}" for n in range(WORTH_SHARING + 1)]
    rows = [ArticleInput(html=page(title=title)) for title in titles]
    first, *pages, broken = read_articles(
        [ArticleInput(text="Mine"), *rows, ArticleInput(html="<b>" * 300)], False
    )
    assert [(found.title, found.text) for found in pages] == [(title, TEXT) for title in titles]
    assert first.text == "Mine"
    assert "nested" in broken.error
