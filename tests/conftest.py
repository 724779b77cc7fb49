import os

import pytest

from tests.support.postgres import postgres, postgres_url  # noqa: F401


@pytest.fixture(autouse=True)
def clean_surroundings(monkeypatch, tmp_path):
    """No test sees the developer's settings or keys, or leaves a database in the checkout."""
    for name in list(os.environ):
        if name.startswith(("AGENTGATE_", "OPENAI_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
