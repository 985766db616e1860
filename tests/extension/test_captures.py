"""Real captures of x.com. Each post's avatar, which the extension never reads, names its true author."""

import re

from tests.extension import records
from tests.extension.feeds import X
from tests.extension.sites import INERT

AVATAR = re.compile(r'data-testid="UserAvatar-Container-(\w+)"')
AUTHORS = """[...document.querySelectorAll('article [data-testid="User-Name"]')].map(name => {
  const avatar = [...document.querySelectorAll('[data-testid^="UserAvatar-Container-"]')]
    .findLast(other => other.compareDocumentPosition(name) & Node.DOCUMENT_POSITION_FOLLOWING);
  const badges = [...name.querySelectorAll("factlight-ui")]
    .map(host => host.shadowRoot.querySelector("button").title);
  return [avatar.dataset.testid.split("Container-")[1], badges];
})"""


def test_every_badge_sits_by_its_true_author(real_data, browser, server, tmp_path):
    captures = {
        path.name: path.read_text("utf-8") for path in sorted((real_data / "social-pages/x").iterdir())
    }
    handles = {handle for html in captures.values() for handle in AVATAR.findall(html)}
    records.import_records(server, tmp_path / "captured", {"fake": {"x": sorted(handles)}})
    assert len(captures) == 10
    checked = 0
    for name, html in captures.items():
        page = browser.open(X, html, INERT)
        browser.until(lambda page=page: all(badges for _, badges in page.evaluate(AUTHORS)))
        authors = page.evaluate(AUTHORS)
        for author, badges in authors:
            assert [badge.split(":")[0] for badge in badges] == [f"@{author}"], name
        assert page.locator("factlight-ui[data-kind=badge]").count() == len(authors) > 0
        checked += len(authors)
        page.close()
    assert checked == 30
