import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.inputs.normalise import normalise


@pytest.mark.parametrize(
    "spelling",
    [
        'He said, "It\'s 1,200 - no more."',
        "He said, “It’s 1,200—no more.”",
        "He\u00a0said\r\nIts 1200 -- no mo\u00adre.",
        "He said &quot;It&#39;s 1,200 &mdash; no\u200b more.&quot;",
        "Ｈé said https://example.org/a?b Its 1200 – no more.",
    ],
)
def test_typesetting_leaves_no_trace(spelling):
    assert normalise(spelling) == "He said Its 1200 - no more."


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(st.characters()))
def test_any_text_becomes_one_encodable_line(text):
    plain = normalise(text)
    assert plain.encode().decode() == " ".join(plain.split())
