"""The audit console: pages for people, and the same data as JSON.

Importing this module loads none of it, so a proxy pays for the console only once somebody opens it.
"""

import asyncio
from typing import TYPE_CHECKING

from agentgate.api.settings import Settings
from agentgate.store import Store

if TYPE_CHECKING:
    from agentgate.server.console.serving import Console

ROOT = "/console"
API = f"{ROOT}/api"


class LazyConsole:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._opening: asyncio.Task[Console] | None = None

    async def opened(self) -> "Console":
        if self._opening is None:
            self._opening = asyncio.create_task(asyncio.to_thread(self._open))
        # The caller who came first may leave.
        return await asyncio.shield(self._opening)

    async def aclose(self) -> None:
        if self._opening:
            await asyncio.to_thread((await self._opening).close)

    def _open(self) -> "Console":
        from agentgate.server.console.serving import Console

        return Console(self._store, self._settings)
