import runpy
from pathlib import Path
from re import search

import pytest

from ml.verdict.detector import Detector
from ml.verdict.evidence import Evidence
from ml.verdict.signals import SIGNALS
from tests.ml.retrained.beat import Score, StandInText

ARCHITECTURE = Path(__file__).parents[3] / "docs" / "architecture.md"


def test_the_manuals_signal_takes_one_file_and_one_line(tmp_path, monkeypatch):
    import ml.verdict.signals

    example = search(r"(?s)```python\n(.*?)```", ARCHITECTURE.read_text(encoding="utf-8"))[1]
    (tmp_path / "shouting.py").write_text(example, encoding="utf-8")
    listing = Path(ml.verdict.signals.__file__).read_text(encoding="utf-8")
    (tmp_path / "list.py").write_text(listing.replace('    "social",\n', '    "social",\n    "shouting",\n'))
    monkeypatch.setattr(ml.verdict.signals, "__path__", [*ml.verdict.signals.__path__, str(tmp_path)])
    signals = runpy.run_path(str(tmp_path / "list.py"))["SIGNALS"]
    assert len(signals) == len(SIGNALS) + 1
    monkeypatch.setattr("ml.verdict.detector.SIGNALS", signals)

    calm, loud = Detector(StandInText()).judge([Evidence("A calm day"), Evidence("READ THIS NOW")])
    assert [signal.name for signal in calm.signals] == ["content"]
    assert (loud.signals[0].title, loud.signals[0].effect) == ("Shouting", "Raises concern")
    assert loud.probability > calm.probability


def test_the_wordings_reason_sums_up_what_its_sentences_do():
    score = Score(3, techniques={"doubt": 3, "loaded_language": 7})
    [result] = Detector(StandInText()).conclude([Evidence()], [score])
    assert result.signals[0].sentence == "Loaded language in 7 sentences; casts doubt in 3."


def test_one_loaded_sentence_is_never_given_as_the_whole_reason_for_a_flag():
    [result] = Detector(StandInText()).conclude([Evidence()], [Score(3, techniques={"loaded_language": 1})])
    assert result.signals[0].sentence.startswith("Loaded language in 1 sentence. Its words and sentence")


@pytest.mark.parametrize(("log_odds", "words"), [(9, "Strong"), (2, "Clear"), (0, "Weak"), (-3, "Few")])
def test_warning_signs_are_shown_in_words_and_never_as_likely_false(log_odds, words):
    [result] = Detector(StandInText()).conclude([Evidence()], [Score(log_odds)])
    assert result.strength.startswith(words)
    assert "Likely false" not in result.headline
