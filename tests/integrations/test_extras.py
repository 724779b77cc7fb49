import runpy
import sys
import tomllib

import pytest

from tests.integrations.shop import EXAMPLES


@pytest.mark.parametrize("extra", ["langchain", "pydantic-ai", "litellm", "mcp"])
def test_a_missing_extra_names_its_install_command(extra, monkeypatch):
    package = extra.replace("-", "_")
    for name in [package, *(name for name in sys.modules if name.startswith(f"{package}."))]:
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ImportError, match=rf"pip install '\.\[{extra}\]'"):
        runpy.run_path(str(EXAMPLES.parent / f"agentgate/integrations/{package}.py"))
    project = tomllib.loads((EXAMPLES.parent / "pyproject.toml").read_text())["project"]
    assert extra in project["optional-dependencies"]
