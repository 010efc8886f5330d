"""Fetches and renders each install's manifests, and caches them until the source or the spec changes."""

import asyncio
import base64
import hashlib
import re
import shutil
import tempfile
import zlib
from collections.abc import Awaitable, Callable
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec
import structlog

from hedgerow.api.fields import seconds_of
from hedgerow.api.install import ScopedInstall, ScopedInstallSpec, Source
from hedgerow.api.kind import Reason
from hedgerow.authz.hosts import require_address
from hedgerow.controller.context import Gauge, LeaderContext
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.inventory import spec_hash
from hedgerow.model.problem import Problem, invalid
from hedgerow.render.sandbox import run_worker, sandbox_gaps

log = structlog.get_logger()

_STARTUP_CHECK = "the sandbox for installs is not tested yet"
_SHORTEST_INTERVAL = 2
_AT_ONCE = {"fetch": 12, "render": 3}
_AT_ONCE_PER_NAMESPACE = {"fetch": 3, "render": 2}


class Bundle(NamedTuple):
    spec_hash: str
    revision: str
    packed: bytes
    polled: float

    @property
    def manifests(self) -> list[Json]:
        return msgspec.json.decode(zlib.decompress(self.packed), type=list[Json])


def interval_of(spec: ScopedInstallSpec) -> float:
    return max(seconds_of(spec.interval), _SHORTEST_INTERVAL)


def programs() -> dict[str, str]:
    return {name: path for name in ("helm", "kustomize") if (path := shutil.which(name))}


def _is_pinned(source: Source) -> bool:
    by_commit = source.git is not None and re.fullmatch("[0-9a-f]{40}", source.git.ref) is not None
    return by_commit or bool(source.http and source.http.sha256) or bool(source.image and "@" in source.image.ref)


class Bundles:
    def __init__(self, ctx: LeaderContext) -> None:
        self._ctx = ctx
        self._known: dict[Ref, Bundle] = {}
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Semaphore] = WeakValueDictionary()
        self._enforced: bool | None = None

    def start(self) -> None:
        self._ctx.startup_checks.add(_STARTUP_CHECK)
        self._ctx.tasks.create_task(self._probe())

    async def _probe(self) -> None:
        """This only reports. Each worker finds out for itself, and refuses if it must."""
        if gaps := await sandbox_gaps():
            required = self._ctx.settings.install.require_sandbox
            effect = "installs are refused" if required else "sources are fetched and rendered all the same"
            log.warning("the install sandbox is not enforced", cause="; ".join(gaps), effect=effect)
        else:
            log.info("the install sandbox is enforced")
        self._enforced = not gaps
        self._ctx.startup_checks.discard(_STARTUP_CHECK)

    def gauges(self) -> list[Gauge]:
        values = {} if self._enforced is None else {(): self._enforced}
        return [Gauge("install_sandbox_enforced", "1 if the kernel confines fetching and rendering.", values)]

    def last(self, install: ScopedInstall) -> Bundle | None:
        known = self._known.get(install.ref)
        return known if known and known.spec_hash == spec_hash(install.spec) else None

    def forget(self, ref: Ref) -> None:
        self._known.pop(ref, None)

    async def current(self, install: ScopedInstall, account: Client, read: Callable[[str], Awaitable[None]]) -> Bundle:
        """Calls `read` with the revision before rendering, which may fail."""
        spec, known, now = install.spec, self.last(install), asyncio.get_running_loop().time()
        source, files = spec.source, {}
        if source.address:
            require_address(source.address, self._ctx.settings.install.allowed_hosts)
            if known and (_is_pinned(source) or now - known.polled < interval_of(spec)):
                return known
        with tempfile.TemporaryDirectory(prefix="hedgerow-source-") as root:
            if source.address:
                revision = await self._fetch(install, account, root, known.revision if known else "")
            else:
                files = await self._config_maps(install, account)
                revision = f"sha256:{hashlib.sha256(msgspec.json.encode(files, order='sorted')).hexdigest()}"
            await read(revision)
            packed = known.packed if known and known.revision == revision else await self._render(install, root, files)
        self._known[install.ref] = Bundle(spec_hash(spec), revision, packed, now)
        return self._known[install.ref]

    async def _read(self, account: Client, ref: Ref) -> Json:
        found = await account.get(ref)
        if found is None:
            raise Problem(Reason.SOURCE_NOT_FOUND, f"{ref} does not exist. Create it.")
        return found

    async def _config_maps(self, install: ScopedInstall, account: Client) -> dict[str, str]:
        files: dict[str, str] = {}
        for each in install.spec.source.config_maps:
            found = await self._read(account, Ref("configmaps", install.metadata.namespace, each.name))
            texts = {key: base64.b64encode(value.encode()).decode() for key, value in found.get("data", {}).items()}
            for key, content in (texts | found.get("binaryData", {})).items():
                path = f"{each.path.strip('/')}/{key}".lstrip("/")
                if path in files:
                    raise invalid(f"Two ConfigMaps hold the file {path}. Rename a key, or give one a path.")
                files[path] = content
        return files

    async def _fetch(self, install: ScopedInstall, account: Client, root: str, known: str) -> str:
        source, secret = install.spec.source, {}
        if source.secret_ref:
            found = await self._read(account, Ref("secrets", install.metadata.namespace, source.secret_ref.name))
            encoded = found.get("data", {}).items()
            secret = {key: base64.b64decode(value).decode("utf-8-sig", "replace") for key, value in encoded}
        job = {"source": source, "secret": secret, "allowedHosts": self._ctx.settings.install.allowed_hosts}
        return str(await self._work("fetch", install, {**job, "known": known, "into": root}))

    async def _render(self, install: ScopedInstall, root: str, files: dict[str, str]) -> bytes:
        spec, source = install.spec, install.spec.source
        remote = source.git or source.http or source.image
        kubernetes, api_versions = await self._ctx.client.discovery.capabilities()
        request = {
            "root": root,
            "directory": remote.directory if remote else "",
            "format": spec.format,
            "values": spec.values,
            "name": install.metadata.name,
            "namespace": install.metadata.namespace,
            "programs": programs(),
            "kubernetes": kubernetes,
            "api_versions": api_versions,
        }
        rendered = msgspec.json.encode(await self._work("render", install, {"order": request, "files": files}))
        return zlib.compress(rendered, 1)

    async def _work(self, verb: str, install: ScopedInstall, job: Json) -> object:
        """Runs a worker, within the limits for one namespace and for the operator."""
        own = self._turns.setdefault(
            (verb, install.metadata.namespace), asyncio.Semaphore(_AT_ONCE_PER_NAMESPACE[verb])
        )
        async with own, self._turns.setdefault((verb, ""), asyncio.Semaphore(_AT_ONCE[verb])):
            return await run_worker(verb, {**job, "requireSandbox": self._ctx.settings.install.require_sandbox})
