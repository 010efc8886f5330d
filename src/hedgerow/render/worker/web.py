"""HTTP for sources: to allowed hosts only, through the proxy, and with credentials for the source's own host alone."""

import base64
import email.utils
import gzip
import hashlib
import ssl
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests

from hedgerow.api.kind import Reason
from hedgerow.api.settings import Install
from hedgerow.authz.hosts import LOOPBACK, require_address
from hedgerow.kube.https import AUTHORITIES, Trusting
from hedgerow.kube.proxies import proxy_for
from hedgerow.model.problem import Problem, invalid, too_large
from hedgerow.render.worker import conditional
from hedgerow.render.worker.files import LARGEST_DOWNLOAD
from hedgerow.render.worker.keyring import host_of, logins_for

_USUAL_PAUSE, _LONGEST_PAUSE = 60, 6 * 3600


def unavailable(message: str) -> Problem:
    return Problem(Reason.SOURCE_UNAVAILABLE, message)


def _is_exposed(url: str) -> bool:
    return url.startswith("http://") and urlsplit(url).hostname not in LOOPBACK


@cache
def public_tls() -> ssl.SSLContext:
    """To read the public authorities takes longer than a poll, so the warm worker does it ahead."""
    return Trusting(AUTHORITIES).tls


class _Checked(Trusting):
    """Sees every request, also after a redirect. Behind a proxy, no name is looked up here."""

    def __init__(self, cafile: str, settings: Install) -> None:
        super().__init__(cafile)
        self._settings = settings
        if cafile == AUTHORITIES:
            self.tls = public_tls()

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        url, settings = str(request.url), self._settings
        require_address(url, settings.allowed_hosts)
        if "Authorization" in request.headers and _is_exposed(url):  # as to where a registry has its tokens fetched
            raise invalid(f"Credentials are not sent over http, as {host_of(url)} would need. Use https.")
        variables = {
            "http_proxy": settings.proxy,
            "https_proxy": settings.proxy,
            "no_proxy": ",".join(settings.no_proxy),
        }
        options["proxies"] = {"all": proxy} if (proxy := proxy_for(url, None, variables)) else {}
        response = super().send(request, **options)
        if response.status_code == 429 or (response.status_code == 503 and "Retry-After" in response.headers):
            seconds = _pause(response.headers.get("Retry-After", ""))
            message = f"{host_of(url)} asks to be left alone for {seconds} s. Use a longer interval, or credentials."
            raise Problem(Reason.SOURCE_UNAVAILABLE, message, seconds)
        return response


def _pause(header: str) -> int:
    with suppress(ValueError):
        seconds = (
            int(header) if header.isdigit() else email.utils.parsedate_to_datetime(header).timestamp() - time.time()
        )
        return int(min(max(seconds, 1), _LONGEST_PAUSE))
    return _USUAL_PAUSE


class Web:
    def __init__(self, address: str, secret: Mapping[str, str], settings: Install) -> None:
        self.secret, self._host, self.has_own_authority = secret, host_of(address), "ca.crt" in secret
        if _is_exposed(address) and (self.logins(address) or self.token(address)):
            raise invalid("Credentials are not sent over http. Use https.")
        cafile = "ca.crt" if settings.extra_cas or self.has_own_authority else AUTHORITIES
        if cafile != AUTHORITIES:
            authorities = Path(AUTHORITIES).read_text(), settings.extra_cas, secret.get("ca.crt", "")
            Path(cafile).write_text("\n".join(authorities))
        self.session = requests.Session()  # which drops credentials when redirected elsewhere
        self.session.trust_env, self.session.headers["Accept-Encoding"] = False, "gzip"
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, _Checked(cafile, settings))
        self._downloaded = 0

    def logins(self, url: str) -> list[tuple[str, str]]:
        """The best first."""
        if "password" not in self.secret:
            return logins_for(url, self.secret)
        own = self.secret.get("username", "git").strip(), self.secret["password"].strip("\r\n")
        return [own] if self._is_own(url) else []

    def token(self, url: str) -> str:
        return self.secret.get("token", "").strip() if self._is_own(url) else ""

    def _is_own(self, url: str) -> bool:
        return host_of(url) == self._host

    def authorization(self, url: str) -> dict[str, str]:
        if _is_exposed(url):
            return {}
        if logins := self.logins(url):
            return basic(*logins[0])
        return {"Authorization": f"Bearer {token}"} if (token := self.token(url)) else {}

    def download(self, url: str, what: str, sha256: str = "") -> tuple[Path, str]:
        return self.save(self._get(url, {}), what, sha256)

    def get_if_changed(self, url: str, validators: dict[str, str] | None) -> requests.Response | None:
        """None if it is as when `validators` were taken. Otherwise they are replaced."""
        if validators is None:
            return self._get(url, {})
        response = self._get(url, conditions := conditional.headers(validators))
        if conditions and response.status_code == 304:
            if conditional.is_about_the_same(response, validators):
                return None
            response = self._get(url, {})
        validators.clear()
        validators.update(conditional.validators_of(response))
        return response

    def _get(self, url: str, headers: dict[str, str]) -> requests.Response:
        return self.session.get(url, headers=self.authorization(url) | headers, stream=True)

    def save(self, response: requests.Response, what: str, sha256: str = "") -> tuple[Path, str]:
        if response.status_code == 404:
            raise Problem(Reason.SOURCE_NOT_FOUND, f"{what} does not exist. Check the address.")
        if not response.ok:
            raise unavailable(f"{what} is answered with {response.status_code}. Check the address and secretRef.")
        path, wanted = Path("download"), sha256.removeprefix("sha256:")
        digests = [self._write(path, response.raw.stream(1 << 16, decode_content=False))]
        # Some hosts compress on the way. Others say so of a .tgz that they send as it is, which its checksum shows.
        if response.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip") and wanted not in digests:
            with gzip.open(path.replace("encoded")) as decoded:
                digests.append(self._write(path, iter(lambda: decoded.read(1 << 16), b"")))
        if wanted and wanted not in digests:
            found = ", or unzipped ".join(digests)
            raise invalid(f"{what} has the checksum {found}, not {sha256}. Find out why before you change it.")
        return path, f"sha256:{digests[-1]}"

    def _write(self, path: Path, chunks: Iterable[bytes]) -> str:
        digest, size = hashlib.sha256(), 0
        with path.open("wb") as file:
            for chunk in chunks:
                size, self._downloaded = size + len(chunk), self._downloaded + len(chunk)
                if size > LARGEST_DOWNLOAD or self._downloaded > 4 * LARGEST_DOWNLOAD:
                    raise too_large(
                        f"A download is larger than {LARGEST_DOWNLOAD >> 20} MiB, or all are four times that."
                    )
                digest.update(chunk)
                file.write(chunk)
        return digest.hexdigest()


def basic(user: str, password: str) -> dict[str, str]:
    return {"Authorization": f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"}
