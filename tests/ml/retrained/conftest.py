import pytest

from ml.retrained.examples import read_examples
from ml.retrained.fitting import fit
from ml.retrained.mainstream import load_mainstream
from tests.ml.retrained import beat


@pytest.fixture(scope="package", autouse=True)
def small_and_quick():
    """Fewer mainstream articles and a briefly trained network: the same code, sooner."""
    mainstream = load_mainstream()[:200]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ml.retrained.fitting.load_mainstream", lambda: mainstream)
        patch.setattr("ml.retrained.network.MIN_STEPS", 10)
        yield


@pytest.fixture(scope="package")
def fit_on(small_and_quick):
    def fit_on(stories, with_network=True):
        return fit(read_examples(stories, beat.StandInText(), lambda *_: None), with_network, lambda *_: None)

    return fit_on


@pytest.fixture(scope="package")
def training():
    return beat.stories(160)


@pytest.fixture(scope="package")
def fitted(fit_on, training):
    return fit_on(training)
