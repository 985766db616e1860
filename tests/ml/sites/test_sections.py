from ml.sites.ratings import ImportedList, Override, Ratings


def test_rating_a_whole_site_leaves_its_satire_section_alone():
    lists = [ImportedList("A list", None, {"site.test/humour": ("satire", None)})]
    whole = Ratings(lists, {"site.test": Override("high", "2025-01-01")})
    assert [whole.rate(f"site.test/{section}/a").grade for section in ("humour", "news")] == [
        "satire",
        "high",
    ]
    section = Ratings(lists, {"site.test/humour": Override("low", "2025-01-01")})
    assert section.rate("site.test/humour/a").grade == "low"


def test_a_brief_rating_tells_a_sites_sections_apart_and_prefers_lins_score():
    lin = ImportedList("Lin et al.", None, {"site.test": ("high", 0.93), "site.test/blogs": ("low", 0.1)})
    ratings = Ratings([lin, ImportedList("CRED-1", None, {"hoax.test": ("low", 0.04)})])
    asked = [("site.test", "site.test/a"), ("site.test", "site.test/blogs/a"), ("hoax.test", "hoax.test/a")]
    assert [ratings.brief(*each).score for each in asked] == [0.93, 0.1, 0.2]
