import pytest

from tests.ml.sites.samples import CRED1, IFFY, LIN
from tests.server.evidence.ratings.publisher import publisher

__all__ = ["publisher"]


@pytest.fixture(autouse=True)
def _published_lists(publisher):
    publisher.files = {"lin": LIN, "cred1": CRED1, "iffy": IFFY}
