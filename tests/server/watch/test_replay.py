import json

from tests.examples import post, write_corpus
from tests.ml.text.articles import RANT
from tests.server.watch.scene import LOW_RATED


def corpus(folder, label="real", later=()):
    """Accounts 0 to 4 link to low-rated sites, and then twelve accounts share a hoax."""
    articles = [{"id": f"low{n}", "url": f"https://{LOW_RATED[n % 3]}/{n}", "label": label} for n in range(8)]
    articles += [
        {"id": "hoax", "url": "https://unrated.example/a", "title": RANT[0], "text": RANT[1], "label": label},
        {"id": "no link", "title": RANT[0], "text": RANT[1]},
        {"id": "only reposted", "url": "https://unrated.example/b"},
    ]
    posts = [post(who, 10 * n + who, article_id=f"low{n}") for n in range(8) for who in range(5)]
    posts += [post(who, 1_000 + who, article_id="hoax") for who in range(12)]
    posts += [
        {"account_id": "untimed", "article_id": "no link"},
        post(1, 5, "repost", article_id="only reposted"),
    ]
    return write_corpus(folder, articles, [*reversed(posts), *later])


def test_a_replay_gives_each_story_as_it_stood_at_its_tenth_post(cli, tmp_path, ratings_file, stored):
    def replay(folder):
        lines = cli("watch", "replay", folder, "--format", "jsonl").stdout.splitlines()
        return {result["id"]: result for result in map(json.loads, lines)}

    cli("import", "sources", ratings_file)
    before = stored()
    results = replay(corpus(tmp_path / "plain"))
    assert results.keys() == {"hoax", "no link", *(f"low{n}" for n in range(8))}
    hoax = results["hoax"]
    assert [sharer["account"] for sharer in hoax["sharers"]] == [f"x:{who}" for who in range(10)]
    assert [sharer["evidence"]["low_rated_links"] for sharer in hoax["sharers"]] == [8] * 5 + [0] * 5
    assert hoax["verdict"] == "likely_false" and hoax["probability"] > results["no link"]["probability"]
    assert stored() == before

    later = [post(who, 1_010 + n, article_id=f"low{n}") for n in range(8) for who in range(5, 10)]
    assert replay(corpus(tmp_path / "other", label="pants on fire", later=later))["hoax"] == hoax
    assert "not a corpus" in cli("watch", "replay", tmp_path / "nothing").stderr
