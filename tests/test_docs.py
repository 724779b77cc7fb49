"""Stale documentation fails the build."""

import re
from pathlib import Path

import pytest
import typer

from agentgate import Report
from agentgate.adapters.request_field import RequestField
from agentgate.api.settings import Settings
from agentgate.cli import app

ROOT = Path(__file__).parent.parent
COMMAND = typer.main.get_command(app)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def tabled_names(page):
    return set(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / page).read_text(), re.MULTILINE))


def test_the_settings_page_lists_exactly_the_settings_and_options():
    assert tabled_names("settings.md") == {*Settings.model_fields, *RequestField.model_fields}


def test_the_report_page_lists_exactly_the_fields():
    assert tabled_names("report.md") == set(Report.model_fields)


def test_the_evaluation_page_lists_exactly_the_measurements():
    listed = re.findall(r"^\| `eval (\w+)` \|", (ROOT / "docs/evaluation.md").read_text(), re.MULTILINE)
    assert set(listed) == set(COMMAND.commands["eval"].commands)


def exists(page, anchor):
    if not (anchor and page.exists()):
        return page.exists()
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text())
    assert [link for link in links if not exists(page.parent / (link[0] or page.name), link[1])] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_their_flags_exist(page):
    text = page.read_text().replace("\\\n", "")
    unknown = []
    for line in re.findall(
        rf"(?:^|^    |^\$ |`)agentgate ((?:{'|'.join(COMMAND.commands)})\b[^`#\n]*)", text, re.M
    ):
        command, words = COMMAND, line.split()
        while words and words[0] in getattr(command, "commands", ()):
            command = command.commands[words.pop(0)]
        known = {"--help", *(flag for one in command.params for flag in (*one.opts, *one.secondary_opts))}
        misnamed = hasattr(command, "commands") and words and words[0].isalpha() and words[0].islower()
        if misnamed or any(word.startswith("--") and word not in known for word in words):
            unknown.append(line)
    assert unknown == []


SELF_CHECKING = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
    if "assert " in code
]


@pytest.mark.parametrize("code", SELF_CHECKING)
def test_an_example_that_asserts_holds(code):
    exec(code, {})
