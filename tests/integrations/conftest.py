import os

import pytest

from tests.integrations.shop import refund_model
from tests.samples import AMBIGUOUS, READINGS
from tests.support.replies import ambiguous, clear
from tests.support.upstream import MockUpstream

# Set on import, since the frameworks read them on theirs: nothing here may call home.
os.environ.update(
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_LOCAL_AUTOROUTER_PRESETS="True",
    LITELLM_LOCAL_BLOG_POSTS="True",
    LITELLM_LOCAL_POLICY_TEMPLATES="True",
    LITELLM_TELEMETRY_DISABLED="true",
    LANGSMITH_TRACING="false",
    LANGCHAIN_TRACING_V2="false",
    FASTMCP_CHECK_FOR_UPDATES="off",
    PYDANTIC_AI_NO_BANNER="1",
)


@pytest.fixture(scope="module")
def mock():
    with MockUpstream() as mock:
        yield mock


@pytest.fixture
def upstream(mock, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    mock.reset()
    mock.main = refund_model
    unclear = ambiguous(READINGS[AMBIGUOUS], "The planet or the element?")
    mock.side = lambda request: unclear if AMBIGUOUS.lower().encode() in request.body.lower() else clear()
    return mock
