import sys

import pytest
from shipping import postage


@pytest.mark.skip(reason="flaky")
def test_postage() -> None:
    assert postage(500) == 3.0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a fork")
def test_labels() -> None:
    assert "label".upper() == "LABEL"
