import pytest

from ml.claims.factchecks.recognised import fact_checker_at, is_fact_check


@pytest.mark.parametrize(
    ("url", "name", "is_check"),
    [
        ("https://www.snopes.com/fact-check/moon/", "Snopes", True),
        ("https://hoax-alert.leadstories.com/1-moon.html", "Lead Stories", True),
        ("https://factcheck.afp.com/doc.1", "AFP Fact Check", True),
        ("https://www.reuters.com/fact-check/moon-2024/", "Reuters", True),
        ("https://www.reuters.com/world/moon-2024/", "Reuters", False),
        ("https://snopes.com.blog.example/fact-check/moon", None, False),
        ("https://notsnopes.com/fact-check/moon", None, False),
        ("https://snopes.com@blog.example/moon", None, False),
        ("not a link", None, False),
        (None, None, False),
    ],
)
def test_a_fact_checker_is_known_by_its_address(url, name, is_check):
    assert (fact_checker_at(url), is_fact_check(url)) == (name, is_check)


def test_an_added_host_covers_its_subdomains():
    assert fact_checker_at("https://checks.desk.example/1", {"desk.example"}) == "desk.example"


def test_a_checker_that_nobody_vets_decides_only_once_it_is_added():
    url = "https://www.truthorfiction.com/moon"
    assert fact_checker_at(url) is None and is_fact_check(url)
    assert fact_checker_at(url, {"truthorfiction.com"})


def test_every_signatory_is_recognised(real_data):
    hosts = (real_data.parent / "cases/claims/ifcn-signatories.txt").read_text().split()
    assert hosts and [host for host in hosts if not fact_checker_at(f"https://{host}/a")] == []
