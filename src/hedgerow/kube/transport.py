"""HTTP to the API server: authentication, deadlines and retries."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Protocol
from urllib.parse import urlencode

from hedgerow.kube.credentials import Credentials, Login
from hedgerow.kube.decoding import JSON
from hedgerow.kube.errors import ApiError, Unreachable, error_from, parse_status

_ATTEMPTS = 4
_LONGEST_RETRY_AFTER = 30


class Http(Protocol):
    """Each call gives the status, Retry-After and the body, and raises `OSError` if there is no answer."""

    async def send(
        self, credentials: Credentials, method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> tuple[int, str, bytes]: ...

    def stream(
        self, credentials: Credentials, url: str, headers: Mapping[str, str], idle_seconds: float
    ) -> AbstractAsyncContextManager[tuple[int, str, AsyncIterator[bytes]]]: ...

    async def close(self) -> None: ...


class Transport:
    def __init__(
        self, login: Login, user_agent: str, timeout: float = 30, on_warning: Callable[[str], None] | None = None
    ) -> None:
        """Each library is slow to import, and commands on files need neither."""
        self.login = login
        self.requests: Counter[tuple[str, int]] = Counter()  # by method and status; 0 is no answer
        self._user_agent, self._timeout = user_agent, timeout
        self._http: Http
        if login.latest.pod_authority:
            from hedgerow.kube.by_reqwest import ByReqwest

            self._http = ByReqwest(user_agent, timeout)
        else:
            from hedgerow.kube.by_aiohttp import ByAiohttp

            self._http = ByAiohttp(login.latest, user_agent, timeout, on_warning)

    def twin(self) -> "Transport":
        """With connections and credentials of its own, for another thread's event loop."""
        other = Transport(self.login.twin(), self._user_agent, self._timeout)
        other.requests = self.requests
        return other

    async def close(self) -> None:
        await self._http.close()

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
                status, retry_after, content = await self._http.send(credentials, method, url, headers, body)
                self.requests[method, status] += 1
                if status < 300:
                    return content
                raise await self._refusal(status, retry_after, content, credentials, confidential)
            except ApiError as error:
                transient = error.code == 429 or (repeatable and error.code >= 500)
                if attempt == _ATTEMPTS or not (transient or (error.code == 401 and attempt == 1)):
                    raise
                asked_pause = error.retry_after
            except OSError as error:
                if attempt == _ATTEMPTS or not repeatable or isinstance(error, TimeoutError):
                    raise self._unreachable(method, error) from error
            await asyncio.sleep(max(0.05 * 2**attempt * random.uniform(0.5, 1), asked_pause))

    async def lines(
        self, path: str, query: Mapping[str, str], accept: str, idle_seconds: float
    ) -> AsyncGenerator[list[bytes], None]:
        """A stream's lines as they arrive, beginning with an empty batch once it is open."""
        credentials = await self.login.current()
        opening = self._http.stream(credentials, _url(credentials, path, query), {"Accept": accept}, idle_seconds)
        try:
            async with opening as (status, retry_after, chunks):
                self.requests["GET", status] += 1
                if status >= 300:
                    content = b"".join([chunk async for chunk in chunks])
                    raise await self._refusal(status, retry_after, content, credentials, confidential=False)
                yield []
                partial: list[bytes] = []
                async for chunk in chunks:
                    *complete, rest = chunk.split(b"\n")
                    if complete:
                        complete[0], partial = b"".join((*partial, complete[0])), []
                        yield complete
                    partial.append(rest)
        except OSError as error:
            raise self._unreachable("GET", error) from error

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
        return Unreachable(f"No answer from the API server at {self.login.latest.server}: {cause}")


def _url(credentials: Credentials, path: str, query: Mapping[str, str] | None) -> str:
    return f"{credentials.server}{path}?{urlencode(query)}" if query else credentials.server + path
