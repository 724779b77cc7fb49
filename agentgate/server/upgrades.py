"""What uvicorn's reader of requests lacks: declining an upgrade, and a limit on the head."""

import re

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 2**17
_UPGRADE = re.compile(rb"\r\nupgrade:[^\r\n]*", re.IGNORECASE)


class NoUpgrades(HttpToolsProtocol):
    """Java's HTTP client offers HTTP/2 on every plain request, and httptools drops the body of such a one."""

    _between_requests = True
    _head_bytes: int | None = 0
    """None while a body is being read."""

    def data_received(self, data: bytes) -> None:
        if self._between_requests and (found := _UPGRADE.search(data, 0, data.find(b"\r\n\r\n"))):
            data = data[: found.start()] + data[found.end() :]
        began_in_head = self._head_bytes is not None
        self._head_ended = False
        super().data_received(data)
        if began_in_head and not self._head_ended and not self.transport.is_closing():
            self._head_bytes = (self._head_bytes or 0) + len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"The headers are over the limit of {MAX_HEAD_BYTES // 1024} KiB.")

    def on_headers_complete(self) -> None:
        self._head_bytes, self._head_ended = None, True
        super().on_headers_complete()

    def on_message_begin(self) -> None:
        self._between_requests = False
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._between_requests, self._head_bytes = True, 0
        super().on_message_complete()
