"""Stale documentation fails the build."""

import re
from pathlib import Path

import pytest

from agentgate import Report
from agentgate.adapters.request_field import RequestField
from agentgate.api.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def tabled_names(page):
    return set(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / page).read_text(), re.MULTILINE))


def test_the_settings_page_lists_exactly_the_settings_and_options():
    assert tabled_names("settings.md") == {*Settings.model_fields, *RequestField.model_fields}


def test_the_report_page_lists_exactly_the_fields():
    assert tabled_names("report.md") == set(Report.model_fields)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


SELF_CHECKING = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
    if "assert " in code
]


@pytest.mark.parametrize("code", SELF_CHECKING)
def test_an_example_that_asserts_holds(code):
    exec(code, {})
