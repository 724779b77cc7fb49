"""What keeps a turn cheap, counted rather than timed."""

import subprocess
import sys
from unittest.mock import patch

from agentgate import Beliefs
from agentgate.store import Store
from agentgate.testing import ScriptedModel
from agentgate.turn.policy import Policy


def test_a_turn_that_recalls_a_belief_reads_once_and_writes_once(gated, tmp_path):
    with Beliefs(tmp_path / "log.db", user="ann") as beliefs:
        beliefs.tell("user", "city", "Lyon")
    model = ScriptedModel("Try the park.")
    gate = gated(model, db=tmp_path / "log.db", effort="local")
    with patch.object(Store, "submit", autospec=True, side_effect=Store.submit) as submit:
        gate([{"role": "user", "content": "Is there anything to do near me?"}], user="ann")
    assert "Lyon" in model.requests[0]["messages"][-1]["content"]
    assert [call.args[1].writes for call in submit.call_args_list] == [False, True]


def test_a_copy_of_the_settings_logs_its_own_values():
    policy = Policy(effort="thorough")
    assert policy.for_the_log()["effort"] == "thorough"
    assert policy.model_copy(update={"effort": "local"}).for_the_log()["effort"] == "local"


def test_the_proxy_starts_without_the_libraries_that_it_may_never_need():
    code = "import sys, agentgate.server.run; print({'httpx', 'jsonschema', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
