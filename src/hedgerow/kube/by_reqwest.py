"""HTTP for a Pod's login. reqwest takes half of aiohttp's processor time, and far less memory for each watch.

It cannot serve kubeconfigs: it has no tls-server-name, and refuses certificates that kubectl accepts.
"""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import timedelta

from pyreqwest.client import Client, ClientBuilder
from pyreqwest.exceptions import PyreqwestError
from pyreqwest.request import RequestBuilder

from hedgerow.kube.credentials import Credentials

_IDLE_LIFE = timedelta(seconds=15)  # of a connection; well before the API server or a load balancer closes it
_MOST_IDLE = 32


class ByReqwest:
    def __init__(self, user_agent: str, timeout: float) -> None:
        self._user_agent, self._timeout = user_agent, timedelta(seconds=timeout)
        self._clients: dict[tuple[bytes, timedelta], Client] = {}  # by CA, and the longest silence

    async def send(
        self, credentials: Credentials, method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> tuple[int, str, bytes]:
        try:
            request = self._request(credentials, method, url, headers, self._timeout).timeout(self._timeout)
            response = await (request.body_bytes(body) if body else request).build().send()
            status, content = response.status, bytes(await response.bytes())
        except PyreqwestError as error:
            raise _as_os_error(error) from None
        return status, "" if status < 300 else response.get_header("Retry-After") or "", content

    @asynccontextmanager
    async def stream(
        self, credentials: Credentials, url: str, headers: Mapping[str, str], idle_seconds: float
    ) -> AsyncIterator[tuple[int, str, AsyncIterator[bytes]]]:
        async def chunks() -> AsyncIterator[bytes]:
            while (chunk := await reader.read_chunk()) is not None:
                yield bytes(chunk)

        try:
            request = self._request(credentials, "GET", url, headers, timedelta(seconds=idle_seconds))
            async with request.streamed_read_buffer_limit(0).build_streamed() as response:
                reader = response.body_reader
                yield response.status, response.get_header("Retry-After") or "", chunks()
        except PyreqwestError as error:
            raise _as_os_error(error) from None

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()

    def _request(
        self, credentials: Credentials, method: str, url: str, headers: Mapping[str, str], silence: timedelta
    ) -> RequestBuilder:
        if (client := self._clients.get(key := (credentials.pod_authority, silence))) is None:
            builder = ClientBuilder().user_agent(self._user_agent).no_proxy().follow_redirects(False)
            builder = builder.pool_idle_timeout(_IDLE_LIFE).pool_max_idle_per_host(_MOST_IDLE).read_timeout(silence)
            builder = builder.gzip(False).brotli(False).zstd(False).deflate(False)
            client = self._clients[key] = builder.add_root_certificate_pem(credentials.pod_authority).build()
        return client.request(method, url).headers([*headers.items(), *credentials.headers])


def _as_os_error(error: PyreqwestError) -> OSError:
    if isinstance(error, TimeoutError):
        return TimeoutError()
    causes = (getattr(error, "details", None) or {}).get("causes") or [{"message": type(error).__name__}]
    return ConnectionError(causes[-1]["message"])
