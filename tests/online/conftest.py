import time

import pytest

from tests.online.evening import Evening
from tests.page.conftest import coach_summary  # noqa: F401 (no coach goes through the finished games)


@pytest.fixture
def evening(monkeypatch):
    evening = Evening()
    monkeypatch.setattr(time, "time", lambda: evening.world.now)
    return evening
