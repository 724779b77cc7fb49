"""Keeping a proxy that has no keys to the programs on its own machine."""

import ipaddress
import re
from collections.abc import Mapping
from functools import lru_cache

from agentgate.server.refusals import RefusedError

# Desktop container engines forward these names to the host's loopback, and public DNS cannot serve them.
_CONTAINER_HOSTS = ("host.docker.internal", "host.containers.internal")
_PORT = re.compile(r":\d*\Z")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"


def refuse_web_pages(headers: Mapping[str, str]) -> None:
    """A browser names the page in ``Origin`` or ``Sec-Fetch-Site``, and a rebound DNS name in ``Host``."""
    if "origin" in headers or headers.get("sec-fetch-site", "none") != "none":
        raise RefusedError(
            403, "web_page_refused", "agentgate takes no requests from web pages; call it from your backend"
        )
    refuse_other_hosts(headers)


def refuse_other_sites(headers: Mapping[str, str]) -> None:
    """For a form that only our own pages may post. Over plain HTTP a browser sends only ``Origin``."""
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    same_host = origin is None or origin.partition("://")[2] == headers.get("host")
    if not (site in ("same-origin", "none") if site else same_host):
        raise RefusedError(403, "other_site_refused", "the console takes no forms from other sites")


def refuse_other_hosts(headers: Mapping[str, str]) -> None:
    if not _names_this_machine(headers.get("host", "localhost")):
        raise RefusedError(
            403, "host_refused", "agentgate serves this machine only; address it as localhost or 127.0.0.1"
        )


@lru_cache(16)
def _names_this_machine(host_header: str) -> bool:
    name = _PORT.sub("", host_header).lower()
    return is_loopback(name) or name in _CONTAINER_HOSTS
