"""Sends a Pod's requests through reqwest, which takes half of aiohttp's processor time for each.

It cannot serve kubeconfigs: it has no tls-server-name, and refuses certificates that kubectl accepts.
"""

from collections.abc import Mapping
from datetime import timedelta

from pyreqwest.client import Client, ClientBuilder
from pyreqwest.exceptions import PyreqwestError

from hedgerow.kube.credentials import Credentials


class PodRequests:
    def __init__(self, user_agent: str, timeout: float) -> None:
        self._user_agent, self._timeout = user_agent, timeout
        self._clients: dict[bytes, Client] = {}  # by CA

    async def send(
        self, credentials: Credentials, method: str, url: str, headers: Mapping[str, str], body: bytes | None
    ) -> tuple[int, str, bytes]:
        """The status, Retry-After and the body. Raises `OSError` if there is no answer."""
        try:
            client = self._clients.get(credentials.pod_authority) or self._client_for(credentials.pod_authority)
            request = client.request(method, url).headers([*headers.items(), *credentials.headers])
            response = await (request.body_bytes(body) if body else request).build().send()
            status, content = response.status, bytes(await response.bytes())
        except PyreqwestError as error:
            if isinstance(error, TimeoutError):
                raise
            causes = (getattr(error, "details", None) or {}).get("causes") or [{"message": type(error).__name__}]
            raise ConnectionError(causes[-1]["message"]) from None
        return status, "" if status < 300 else response.get_header("Retry-After") or "", content

    def _client_for(self, authority: bytes) -> Client:
        builder = ClientBuilder().user_agent(self._user_agent).no_proxy().follow_redirects(False)
        builder = builder.gzip(False).brotli(False).zstd(False).deflate(False).timeout(timedelta(seconds=self._timeout))
        self._clients[authority] = builder.add_root_certificate_pem(authority).build()
        return self._clients[authority]

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()
