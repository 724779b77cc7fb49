import subprocess
import sys

import pytest
from openai.types.chat import ChatCompletionMessage

import agentgate
from agentgate.testing import tool_call
from tests.samples import REFUND, user


def test_the_exports_are_these_and_all_load():
    assert set(agentgate.__all__) == {
        *("wrap", "Gate", "Answer", "Beliefs", "Report", "Handoff", "check_tool_calls", "__version__"),
        "feedback",
        *("AgentgateError", "CallHeldError", "ConfigError", "InputError", "StoreError", "UpstreamError"),
    }
    assert all(getattr(agentgate, name) for name in agentgate.__all__)


def test_the_command_line_loads_nothing_heavy_before_it_runs():
    probe = (
        "import sys, agentgate.cli; print({'sqlalchemy', 'pydantic', 'httpx', 'aiohttp'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"


def test_check_tool_calls_needs_no_model_and_no_database(tmp_path):
    reply = ChatCompletionMessage(**tool_call("refund_order", order_id="A-1", amount=35))
    assert agentgate.check_tool_calls([user("Refund $35 on A-1")], [REFUND], reply).action == "act"
    assert agentgate.check_tool_calls([user("Refund A-1")], [REFUND], reply).question.about == ["amount"]
    assert agentgate.check_tool_calls([user("Hi")], None, "Hello.").action == "act"
    assert list(tmp_path.iterdir()) == []


def test_a_gate_names_the_callers_mistake():
    async def asynchronous(messages):
        return "Hi."

    with pytest.raises(agentgate.ConfigError, match="achat"):
        agentgate.Gate(asynchronous, effort="local").chat("Hello")
    with pytest.raises(agentgate.ConfigError, match="not a NoneType"):
        agentgate.Gate(lambda messages: None, effort="local").chat("Hello")
    with pytest.raises(agentgate.InputError, match=r"messages\[0\]\.role"):
        agentgate.Gate(asynchronous).chat([{"content": "Hello"}])
