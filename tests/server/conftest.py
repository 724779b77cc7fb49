import httpx
import openai
import pytest

from tests.support.proxy import running_proxy
from tests.support.upstream import MockUpstream


@pytest.fixture(scope="module", autouse=True)
def _no_outside_proxy():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            patch.delenv(name, raising=False)
            patch.delenv(name.upper(), raising=False)
        yield


@pytest.fixture(scope="module")
def _mock():
    with MockUpstream() as mock:
        yield mock


@pytest.fixture
def upstream(_mock):
    _mock.reset()
    return _mock


@pytest.fixture(scope="module")
def proxy(_mock):
    # With no limit on the wait for a verdict, no test depends on the machine's speed.
    with running_proxy(_mock.url, verdict_wait=None) as url:
        yield url


@pytest.fixture(scope="module")
def client(proxy):
    with openai.OpenAI(base_url=proxy, api_key="sk-caller", max_retries=0, timeout=20) as sdk:
        yield sdk


@pytest.fixture(scope="module")
def http(proxy):
    with httpx.Client(base_url=proxy, timeout=20) as plain:
        yield plain
