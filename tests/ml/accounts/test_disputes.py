import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.accounts.disputes import disputes
from ml.corpora.folder import Corpus

DISPUTES = """
FALSE. This is a hoax; do not share it.
Fake! https://t.co/abc
This story is completely made up.
Debunked: https://hoax.test/a
Utter rubbish from that rag again
Not true, folks. The minister said nothing of the kind.
This claim has already been debunked by three newspapers
PolitiFact rates this Pants on Fire
No, the mayor didn't sell the bridge.
Beware of this fake story about the reservoir
Reminder: this is misinformation.
It never happened.
Please stop sharing this, it’s nonsense
Don't fall for this one 🙄
There is no evidence for this at all
FACT CHECK: Did the council ban bicycles?
Police say it's not true
My uncle sent me this. It is satire, people!
The claim that the moon was sold is false.
⚠️ HOAX ALERT ⚠️
that picture isn't real
#fakenews
Esto es falso
Why is this going round again? It's an old hoax.
Sorry, I shared this earlier but it turned out to be fake
Snopes says this is false
Why are people still sharing this hoax?
Experts say this is false
If you see this in your feed, it's a hoax
FALSE. They made it up.
Not a word of this is true
Already debunked by AFP
Stop spreading fake news
Correction: the story I shared earlier is false. Sorry.
This story is a complete and utter fabrication
"""
SHARES = """
They called this fake news
They said this was a hoax. Look who's laughing now
The media says this is false, but it's true!
Fact-checkers say it's false. Read it and decide for yourself.
The fake news media won't report this
Fake news CNN is hiding this from you
Climate change is a hoax, and here is the proof
This is not fake!
This is no hoax. Share it before it's deleted
Is this fake?
I hope this is not true
So much for "debunked"
'Misinformation', huh. Read this.
It was a false flag
Fake news, they said. Well, here it is.
You can't tell me this is fake
I don't believe this! What a scandal
Officials caught with fake ballots
The climate hoax exposed at last
It is wrong to treat children like this
This isn't really a surprise
Don't believe the media. Read this.
Wow
This is so wrong
No, this is not satire
Some will say this is fake news. It isn't.
The government says this is false. Don't believe them
Snopes says this is false, so you know it's true
This never happened under the last mayor
"""


@pytest.mark.parametrize("text", DISPUTES.strip().splitlines())
def test_a_post_that_says_its_link_is_false(text):
    assert disputes(text)


@pytest.mark.parametrize("text", SHARES.strip().splitlines())
def test_a_post_that_passes_its_link_on(text):
    assert not disputes(text)


def test_repeating_the_headline_says_nothing_of_the_link():
    title = "Doctor Admits: It Was All A Hoax"
    assert not disputes(f"{title} https://t.co/abc", title)
    assert disputes(f"{title} https://t.co/abc This is fake.", title)


@given(st.sampled_from((DISPUTES + SHARES).splitlines()), st.from_regex(r"[\w/=-]{1,30}", fullmatch=True))
def test_capitals_mentions_and_links_change_nothing(text, path):
    assert disputes(f"@fakenews {text.upper()} https://hoax.test/{path}") == disputes(text)


def test_real_posts_about_true_stories_are_hardly_ever_taken_for_disputes(real_data):
    corpus = Corpus(real_data / "mediaeval")
    real = {article.id for article in corpus.articles() if article.label == "real"}
    texts = [post.text for post in corpus.engagements() if post.article_id in real and post.text]
    assert sum(map(disputes, texts)) < len(texts) / 500
