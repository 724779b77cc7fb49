"""Declining protocol upgrades without losing the request."""

import re

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_UPGRADE = re.compile(rb"\r\nupgrade:[^\r\n]*", re.IGNORECASE)


class NoUpgrades(HttpToolsProtocol):
    """Java's HTTP client offers HTTP/2 on every plain request, and httptools drops the body of such a one."""

    _between_requests = True

    def data_received(self, data: bytes) -> None:
        if self._between_requests and (found := _UPGRADE.search(data, 0, data.find(b"\r\n\r\n"))):
            data = data[: found.start()] + data[found.end() :]
        super().data_received(data)

    def on_message_begin(self) -> None:
        self._between_requests = False
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._between_requests = True
        super().on_message_complete()
