import pytest
from typer.testing import CliRunner

import agentgate
from agentgate.cli import app
from agentgate.errors import InputError
from agentgate.store import Store


def output_of(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_the_version_is_the_packages():
    assert output_of("--version") == f"agentgate {agentgate.__version__}\n"


@pytest.mark.parametrize("command", [[], ["serve"], ["audit", "verify"]])
def test_help_has_a_short_flag_at_every_level(command):
    assert output_of(*command, "-h") == output_of(*command, "--help")


def test_a_database_given_as_an_export_is_called_a_database():
    Store("gate.db").close()
    with pytest.raises(InputError, match="a database goes after --db"):
        output_of("audit", "verify", "gate.db")
