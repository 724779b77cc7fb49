import shutil
from contextlib import contextmanager

import httpx
import pytest

from tests.console.story import tell_the_story
from tests.server.talk import AUDIT, bearer
from tests.support.proxy import running_proxy
from tests.support.upstream import MockUpstream


@pytest.fixture(scope="session")
def told(tmp_path_factory):
    db = tmp_path_factory.mktemp("console") / "gate.db"
    return db, tell_the_story(db)


@pytest.fixture(scope="session")
def turns(told):
    return told[1]


@pytest.fixture
def db(told, tmp_path):
    """A copy that a test may change."""
    return str(shutil.copy(told[0], tmp_path))


@pytest.fixture(scope="session")
def serving():
    """Gives an auditor's client for the console of a proxy on a database."""

    @contextmanager
    def serve(db, **settings):
        with (
            running_proxy(upstream.url, **{"db": str(db), "audit_key": AUDIT} | settings) as url,
            httpx.Client(
                base_url=url.replace("/v1", "/console"), headers=bearer(AUDIT), trust_env=False, timeout=30
            ) as http,
        ):
            yield http

    with MockUpstream() as upstream:
        yield serve


@pytest.fixture(scope="module")
def reader(serving, told, tmp_path_factory):
    """For tests that change nothing."""
    with serving(shutil.copy(told[0], tmp_path_factory.mktemp("reader"))) as http:
        yield http


@pytest.fixture
def http(serving, db):
    with serving(db) as client:
        yield client
