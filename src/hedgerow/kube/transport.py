"""HTTP to the API server: authentication, deadlines and retries."""

import asyncio
import email.utils
import random
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Mapping
from urllib.parse import urlencode

import aiohttp
from yarl import URL

from hedgerow.kube.credentials import Credentials, Login
from hedgerow.kube.decoding import JSON
from hedgerow.kube.errors import ApiError, Unreachable, error_from, parse_status

_ATTEMPTS = 4
_LONGEST_RETRY_AFTER = 30
_NETWORK_ERRORS = (aiohttp.ClientError, TimeoutError, OSError)


class Transport:
    def __init__(self, login: Login, user_agent: str, timeout: float = 30) -> None:
        self.login = login
        self.requests: Counter[tuple[str, int]] = Counter()  # by method and status; 0 is no answer
        self.on_warning: Callable[[str], None] | None = None  # told what admission says of a write
        self._timeout = aiohttp.ClientTimeout(total=timeout or None)
        connector = login.latest.connector or aiohttp.TCPConnector
        self._session = aiohttp.ClientSession(
            connector=connector(limit=0),  # callers bound their own concurrency
            headers={"User-Agent": user_agent},
            skip_auto_headers=["Accept-Encoding"],  # gzip costs both ends more than it saves in a cluster
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        self._exchange = self._by_aiohttp
        self._pod_requests = None
        if login.latest.pod_authority:
            from hedgerow.kube.pod_requests import PodRequests  # which no command needs

            self._pod_requests = PodRequests(user_agent, timeout)
            self._exchange = self._pod_requests.send

    def twin(self) -> "Transport":
        """With connections and credentials of its own, for another thread's event loop."""
        other = Transport(self.login.twin(), self._session.headers["User-Agent"], self._timeout.total or 0)
        other.requests = self.requests
        return other

    async def close(self) -> None:
        await self._session.close()
        if self._pod_requests:
            await self._pod_requests.close()

    async def request(
        self,
        method: str,
        path: str,
        *,
        query: Mapping[str, str] | None = None,
        body: bytes | None = None,
        accept: str = JSON,
        content_type: str = JSON,
        repeatable: bool = False,
        confidential: bool = False,
        as_user: str = "",
        as_group: str = "",
    ) -> bytes:
        """A write is sent again only if the server says that it did not happen, or it is `repeatable`."""
        repeatable = repeatable or method == "GET"
        headers = {"Accept": accept, "Content-Type": content_type}
        if as_user:
            headers["Impersonate-User"] = as_user
        if as_group:
            headers["Impersonate-Group"] = as_group
        attempt = 0
        while True:
            attempt += 1
            credentials, asked_pause = await self.login.current(), 0.0
            try:
                url = _url(credentials, path, query)
                status, retry_after, content = await self._exchange(credentials, method, url, headers, body)
                self.requests[method, status] += 1
                if status < 300:
                    return content
                raise await self._refusal(status, retry_after, content, credentials, confidential)
            except ApiError as error:
                transient = error.code == 429 or (repeatable and error.code >= 500)
                if attempt == _ATTEMPTS or not (transient or (error.code == 401 and attempt == 1)):
                    raise
                asked_pause = error.retry_after
            except _NETWORK_ERRORS as error:
                if attempt == _ATTEMPTS or not repeatable or isinstance(error, TimeoutError):
                    raise self._unreachable(method, error) from error
            await asyncio.sleep(max(0.05 * 2**attempt * random.uniform(0.5, 1), asked_pause))

    async def lines(
        self, path: str, query: Mapping[str, str], accept: str, idle_seconds: float
    ) -> AsyncGenerator[list[bytes], None]:
        """A stream's lines as they arrive, beginning with an empty batch once it is open."""
        credentials = await self.login.current()
        timeout = aiohttp.ClientTimeout(sock_read=idle_seconds, connect=idle_seconds)
        try:
            opening = self._open(credentials, "GET", _url(credentials, path, query), {"Accept": accept}, None, timeout)
            async with await opening as response:
                self.requests["GET", response.status] += 1
                if response.status >= 300:
                    retry_after, content = response.headers.get("Retry-After", ""), await response.read()
                    raise await self._refusal(response.status, retry_after, content, credentials, confidential=False)
                yield []
                partial: list[bytes] = []
                async for chunk in response.content.iter_any():
                    *complete, rest = chunk.split(b"\n")
                    if complete:
                        complete[0], partial = b"".join((*partial, complete[0])), []
                        yield complete
                    partial.append(rest)
        except _NETWORK_ERRORS as error:
            raise self._unreachable("GET", error) from error

    async def _by_aiohttp(
        self, credentials: Credentials, method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> tuple[int, str, bytes]:
        async with await self._open(credentials, method, url, headers, body, self._timeout) as response:
            if self.on_warning and method != "GET" and response.status < 300:
                for header in response.headers.getall("Warning", ()):
                    self.on_warning(email.utils.unquote(header.split(" ", 2)[-1]))
            return response.status, response.headers.get("Retry-After", ""), await response.read()

    async def _open(
        self,
        credentials: Credentials,
        method: str,
        url: str,
        headers: Mapping[str, str],
        body: bytes | None,
        timeout: aiohttp.ClientTimeout,
    ) -> aiohttp.ClientResponse:
        return await self._session.request(
            method,
            URL(url, encoded=True),
            data=body,
            headers=[*headers.items(), *credentials.headers],
            ssl=credentials.tls,
            server_hostname=credentials.server_name,
            proxy=None if credentials.connector else credentials.proxy,
            timeout=timeout,
            allow_redirects=False,
        )

    async def _refusal(
        self, status: int, retry_after: str, content: bytes, credentials: Credentials, confidential: bool
    ) -> ApiError:
        if status == 401:
            await self.login.replace(credentials)
        return error_from(
            parse_status(status, content),
            confidential=confidential,
            retry_after=min(int(retry_after), _LONGEST_RETRY_AFTER) if retry_after.isdecimal() else 0,
        )

    def _unreachable(self, method: str, error: BaseException) -> Unreachable:
        self.requests[method, 0] += 1
        cause = "timed out" if isinstance(error, TimeoutError) else str(error) or type(error).__name__
        if isinstance(error, aiohttp.ClientHttpProxyError):  # its text quotes the proxy's URL, with any password
            cause = f"the proxy answered {error.status}"
        return Unreachable(f"No answer from the API server at {self.login.latest.server}: {cause}")


def _url(credentials: Credentials, path: str, query: Mapping[str, str] | None) -> str:
    return f"{credentials.server}{path}?{urlencode(query)}" if query else credentials.server + path
