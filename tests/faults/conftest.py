from tests.server.conftest import _mock, _no_outside_proxy, upstream

__all__ = ["_mock", "_no_outside_proxy", "upstream"]
