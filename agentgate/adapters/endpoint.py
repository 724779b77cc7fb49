"""An OpenAI-compatible endpoint, for a blocking caller."""

from collections.abc import Generator
from urllib.parse import urlsplit

from agentgate.adapters.chat.failures import error_message
from agentgate.adapters.http import JSON, end_to_end
from agentgate.adapters.json_fields import as_object, objects_in
from agentgate.errors import ConfigError, UpstreamError
from agentgate.turn.exchange import Head, Part


def shown_url(url: str) -> str:
    """The URL without any password or query, either of which can hold a key."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def check_base_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ConfigError("the upstream is not an http(s) URL; pass one such as http://localhost:11434/v1")
    return parts._replace(path=parts.path.rstrip("/")).geturl()


def unreachable(url: str, error: Exception) -> UpstreamError:
    return UpstreamError(
        f"no answer from the upstream at {shown_url(url)} ({type(error).__name__}); "
        "check that it is running and that the URL is right"
    )


class Endpoint:
    """It imports httpx only when used, since the proxy needs the rest of this module and starts sooner so."""

    def __init__(self, base_url: str, *, model: str = "", api_key: str | None = None) -> None:
        import httpx

        self.model = model
        self._base_url = check_base_url(base_url)
        headers = dict(JSON.headers) | ({"authorization": f"Bearer {api_key.strip()}"} if api_key else {})
        timeout = httpx.Timeout(600, connect=10)
        self._client = httpx.Client(base_url=self._base_url, headers=headers, timeout=timeout)

    def __call__(self, body: bytes) -> Generator[Part, None, None]:
        import httpx

        try:
            with self._client.stream("POST", "chat/completions", content=body) as response:
                yield Head(response.status_code, end_to_end(response.headers.multi_items()))
                yield from response.iter_bytes()
        except httpx.HTTPError as error:
            raise unreachable(self._base_url, error) from error

    def models(self) -> list[str]:
        import httpx

        try:
            response = self._client.get("models", timeout=10)
        except httpx.HTTPError as error:
            raise unreachable(self._base_url, error) from error
        try:
            listed = objects_in(as_object(response.raise_for_status().json()).get("data"))
        except (httpx.HTTPStatusError, ValueError) as error:
            raise UpstreamError(
                f"{shown_url(self._base_url)}/models answered HTTP {response.status_code} "
                f"({error_message(response.content)}); check the key, and that the URL ends in /v1",
                status=response.status_code,
            ) from error
        return [str(model["id"]) for model in listed if "id" in model]

    def close(self) -> None:
        self._client.close()
