"""HTTP for a kubeconfig's login, with its proxies, client certificates and server names."""

import email.utils
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

import aiohttp
from yarl import URL

from hedgerow.kube.credentials import Credentials


class ByAiohttp:
    def __init__(self, first: Credentials, user_agent: str, timeout: float, warn: Callable[[str], None] | None) -> None:
        """`warn` is told what admission says of a write."""
        self._timeout, self._warn = aiohttp.ClientTimeout(total=timeout or None), warn
        self._session = aiohttp.ClientSession(
            connector=(first.connector or aiohttp.TCPConnector)(limit=0),  # callers bound their own concurrency
            headers={"User-Agent": user_agent},
            skip_auto_headers=["Accept-Encoding"],  # gzip costs both ends more than it saves in a cluster
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def send(
        self, credentials: Credentials, method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> tuple[int, str, bytes]:
        async with self._opened(credentials, method, url, headers, body, self._timeout) as response:
            if self._warn and method != "GET" and response.status < 300:
                for header in response.headers.getall("Warning", ()):
                    self._warn(email.utils.unquote(header.split(" ", 2)[-1]))
            return response.status, response.headers.get("Retry-After", ""), await response.read()

    @asynccontextmanager
    async def stream(
        self, credentials: Credentials, url: str, headers: Mapping[str, str], idle_seconds: float
    ) -> AsyncIterator[tuple[int, str, AsyncIterator[bytes]]]:
        timeout = aiohttp.ClientTimeout(sock_read=idle_seconds, connect=idle_seconds)
        async with self._opened(credentials, "GET", url, headers, None, timeout) as response:
            yield response.status, response.headers.get("Retry-After", ""), response.content.iter_any()

    async def close(self) -> None:
        await self._session.close()

    @asynccontextmanager
    async def _opened(
        self,
        credentials: Credentials,
        method: str,
        url: str,
        headers: Mapping[str, str],
        body: bytes | None,
        timeout: aiohttp.ClientTimeout,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            async with self._session.request(
                method,
                URL(url, encoded=True),
                data=body,
                headers=[*headers.items(), *credentials.headers],
                ssl=credentials.tls,
                server_hostname=credentials.server_name,
                proxy=None if credentials.connector else credentials.proxy,
                timeout=timeout,
                allow_redirects=False,
            ) as response:
                yield response
        except aiohttp.ClientHttpProxyError as error:  # its text quotes the proxy's URL, with any password
            raise ConnectionError(f"the proxy answered {error.status}") from None
        except aiohttp.ClientError as error:
            if isinstance(error, OSError):
                raise
            raise ConnectionError(str(error) or type(error).__name__) from error
