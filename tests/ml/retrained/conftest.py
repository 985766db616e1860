import pytest

from ml.retrained.mainstream import Mainstream
from ml.retrained.training.examples import read_examples
from ml.retrained.training.fitting import fit
from ml.signals.base import Thresholds
from tests.ml.retrained import beat


@pytest.fixture(scope="package", autouse=True)
def small_and_quick():
    """Less background, fewer folds and trees, and one briefly trained network: the same code, sooner."""
    shipped = Mainstream.load()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Mainstream, "load", lambda: Mainstream(shipped.background[:200], shipped.guard[:200]))
        patch.setattr("ml.retrained.training.examples.FOLDS", 4)
        patch.setattr("ml.retrained.training.network.MEMBERS", 1)
        patch.setattr("ml.retrained.training.network._MIN_STEPS", 20)
        patch.setattr("ml.retrained.training.fitting._ROUNDS", (25, 25))
        yield


@pytest.fixture(scope="package")
def fit_on(small_and_quick):
    def fit_on(stories, social=True):
        text = beat.StandInText()
        examples = read_examples(stories, text, lambda *_: None)
        return fit(examples, Mainstream.load().background, Thresholds.of(text), social, lambda *_: None)

    return fit_on


@pytest.fixture(scope="package")
def training():
    return beat.stories(160)


@pytest.fixture(scope="package")
def fitted(fit_on, training):
    return fit_on(training)
