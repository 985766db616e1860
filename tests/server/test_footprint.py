import sys

import psutil
import pytest

from server.footprint import return_freed_memory


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked")
def test_the_encoders_code_is_given_back_and_still_runs():
    from tokenizers import Tokenizer, models

    def held():
        return sum(part.rss for part in psutil.Process().memory_maps() if "/tokenizers/" in part.path)

    tokenizer = Tokenizer(models.WordLevel({"weir": 0}, "weir"))
    assert tokenizer.encode("weir").ids == [0]
    before = held()
    return_freed_memory()
    assert held() < before
    assert tokenizer.encode("weir").ids == [0]
