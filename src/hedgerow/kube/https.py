"""Gives `requests` Go's way of trusting certificates. It is apart from `tls`, as `requests` is slow to import."""

import ssl
from functools import cached_property
from typing import Any

import requests
from requests.adapters import HTTPAdapter

from hedgerow.kube.tls import client_tls

AUTHORITIES = requests.utils.DEFAULT_CA_BUNDLE_PATH


class Trusting(HTTPAdapter):
    """Trusts `cafile`, or else the system's and the public authorities, whatever a request's `verify` says."""

    def __init__(self, cafile: str | None) -> None:
        super().__init__()
        self._cafile = cafile

    @cached_property
    def tls(self) -> ssl.SSLContext:
        context = client_tls(self._cafile)
        context.hostname_checks_common_name = False
        if not self._cafile:
            context.load_verify_locations(AUTHORITIES)
        return context

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, True, cert)
        return host, {**pool, "ssl_context": self.tls} if host["scheme"] == "https" else pool

    def cert_verify(self, conn: Any, url: str, verify: Any, cert: Any) -> None:
        """The inherited one would add the public authorities."""

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        if proxy.startswith("https:"):
            options["proxy_ssl_context"] = self.tls
        return super().proxy_manager_for(proxy, **options)
