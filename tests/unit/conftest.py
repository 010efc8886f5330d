"""No test in this folder has a control plane."""

import pytest

from hedgerow.lab.lab import Lab

_ELSEWHERE = "This test needs a control plane. Move it to tests/lab."


@pytest.fixture(scope="session")
def cluster():
    pytest.fail(_ELSEWHERE)


@pytest.fixture(autouse=True)
def no_lab(monkeypatch):
    monkeypatch.setattr(Lab, "up", lambda *_, **__: pytest.fail(_ELSEWHERE))
