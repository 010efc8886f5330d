"""A web server with git's own HTTP backend behind it, and a real OCI registry, on loopback."""

import base64
import hashlib
import io
import json
import os
import shutil
import ssl
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import requests

from hedgerow.lab.processes import Daemon, free_ports, wait_until
from tests.support.replicas import probe

LOGIN = {"username": "robot", "password": "canary-password"}
_BASIC = "Basic " + base64.b64encode(b"robot:canary-password").decode()
_HTPASSWD = "robot:$2b$04$qK15/JhveItqSO7nzWZEO.v3LbX9bQFlBOJkEh.bxWoi1mpvL6qYC"
_GIT = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def archive(files, links=None):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            tar.addfile(member)
        for name, content in files.items():
            data = content if isinstance(content, bytes) else content.encode()
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


class Web(ThreadingHTTPServer):
    """Paths under /private want LOGIN, and those under /v2 a token that LOGIN gets.

    A file's content may be a URL to redirect to, a status to answer with, or an Event to wait for.
    `headers` has more headers for a file's answer.
    """

    def __init__(self, folder, host, pair):
        super().__init__((host, 0), _Handler)
        self.folder, self.files, self.requests, self.authorizations = folder, {}, [], []
        self.headers, self.received, self.downloads = {}, [], 0
        self.url = f"http{'s' if pair else ''}://{host}:{self.server_port}"
        if pair:
            (folder / "tls.pem").write_bytes(b"".join(pair))
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(folder / "tls.pem")
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def git(self, repository, *arguments):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        return subprocess.check_output(
            ["git", *identity, *arguments], cwd=self.folder / repository, env=_GIT, text=True
        ).strip()

    def commit(self, repository, files):
        for name, content in files.items():
            (self.folder / repository / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / repository / name).write_text(content)
        if not (self.folder / repository / ".git").exists():
            self.git(repository, "init", "-qb", "main")
            self.git(repository, "config", "uploadpack.allowReachableSHA1InWant", "true")
        self.git(repository, "add", ".")
        self.git(repository, "commit", "-qm", "change")
        return self.git(repository, "rev-parse", "HEAD")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(f"HEAD {self.path}" if self.command == "HEAD" else self.path)
        self.server.authorizations.append(self.headers["Authorization"])
        self.server.received.append(self.headers)
        content = self.server.files.get(self.path)
        if self.path.startswith("/private") and self.headers["Authorization"] != _BASIC:
            self._reply(401, {"WWW-Authenticate": "Basic"})
        elif self.path.startswith("/v2/") and self.headers["Authorization"] != "Bearer granted":
            self._reply(
                401, {"WWW-Authenticate": f'Bearer realm="{self.server.url}/private/token",service="s",scope="x"'}
            )
        elif self.path.startswith("/private/token"):
            self._reply(200, {}, b'{"token": "granted"}')
        elif isinstance(content, threading.Event):
            content.wait()
        elif isinstance(content, str):
            self._reply(302, {"Location": content})
        elif isinstance(content, int):
            self._reply(content, {"Retry-After": "120"})
        elif content is not None:
            digest = {"Docker-Content-Digest": f"sha256:{hashlib.sha256(content).hexdigest()}"}
            headers = digest | self.server.headers.get(self.path, {})
            is_same = self._has_it_already(headers)
            self.server.downloads += not is_same
            self._reply(304 if is_same else 200, headers, b"" if is_same else content)
        else:
            self._git()

    do_POST = do_HEAD = do_GET

    def _has_it_already(self, headers):
        if since := self.headers["If-Modified-Since"]:
            return parsedate_to_datetime(headers["Last-Modified"]) <= parsedate_to_datetime(since)
        return "ETag" in headers and self.headers["If-None-Match"] == headers["ETag"]

    def _git(self):
        path, _, query = self.path.partition("?")
        environment = {
            **_GIT,
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        output = subprocess.run(
            ["git", "http-backend"], input=self._body(), env=environment, capture_output=True
        ).stdout
        head, _, body = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self._reply(int(headers.pop("Status", "200")[:3]), headers, body)

    def _body(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        while self.headers.get("Transfer-Encoding") == "chunked" and (size := int(self.rfile.readline(), 16)):
            body += self.rfile.read(size + 2)[:-2]
        return body

    def _reply(self, code, headers, body=b""):
        self.send_response(code)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder, host="127.0.0.1", pair=None):
    with Web(folder, host, pair) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Registry:
    def __init__(self, port):
        self.host = f"127.0.0.1:{port}"
        self._session = requests.Session()
        self._session.trust_env, self._session.auth = False, tuple(LOGIN.values())

    def push(self, repository, tag, *layers, config=b"{}", config_type="application/vnd.oci.image.config.v1+json"):
        """Each layer is its media type, its content and its annotations. Returns the manifest's digest."""
        described = [self._blob(repository, *layer) for layer in ((config_type, config, {}), *layers)]
        kind = "application/vnd.oci.image.manifest.v1+json"
        body = json.dumps({"schemaVersion": 2, "mediaType": kind, "config": described[0], "layers": described[1:]})
        response = self._session.put(
            f"http://{self.host}/v2/{repository}/manifests/{tag}", body, headers={"Content-Type": kind}
        )
        response.raise_for_status()
        return response.headers["Docker-Content-Digest"]

    def _blob(self, repository, kind, content, annotations):
        digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
        upload = self._session.post(f"http://{self.host}/v2/{repository}/blobs/uploads/").headers["Location"]
        self._session.put(upload, content, params={"digest": digest}).raise_for_status()
        return {"mediaType": kind, "digest": digest, "size": len(content), "annotations": annotations}


def registry_program():
    program = shutil.which("docker-registry", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if program is None:
        pytest.skip("docker-registry is not on the PATH; Debian has it, and .ci/run fetches it")
    return program


@contextmanager
def registry(folder):
    """It leaves its settings and its content in the folder."""
    (port,), daemon = free_ports(1), Daemon(folder, "registry")
    (folder / "htpasswd").write_text(_HTPASSWD)
    config = {
        "version": "0.1",
        "storage": {"filesystem": {"rootdirectory": "content"}},
        "http": {"addr": f"127.0.0.1:{port}"},
        "auth": {"htpasswd": {"realm": "test", "path": "htpasswd"}},
    }
    (folder / "config.yml").write_text(json.dumps(config))
    daemon.start([registry_program(), "serve", "config.yml"], {})
    try:
        wait_until("the registry answers", lambda: probe(port, "/v2/") == 401, daemon)
        yield Registry(port)
    finally:
        daemon.stop()
