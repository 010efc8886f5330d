"""Polls each install's source and reads its valuesFrom, as its account."""

import asyncio
import base64
import hashlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import Annotated
from weakref import WeakValueDictionary

import msgspec

from hedgerow.api.fields import seconds_of
from hedgerow.api.install import ScopedInstall, ScopedInstallSpec, Source
from hedgerow.api.kind import Reason
from hedgerow.authz.hosts import require_address
from hedgerow.authz.installs import policies_for
from hedgerow.authz.retention import is_deployed_for
from hedgerow.controller.context import LeaderContext
from hedgerow.features.install.polls import Poll, Unchanged, is_recent, request_key
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.desired import fingerprint
from hedgerow.model.inventory import VALUES_PART, Inventory, spec_hash
from hedgerow.model.problem import Outcome, Problem, invalid
from hedgerow.model.versions import is_exact

_SHORTEST_INTERVAL = 2

Worker = Callable[[str, ScopedInstall, Json], Awaitable[msgspec.Raw]]
_Short = Annotated[str, msgspec.Meta(max_length=256)]
_Fetched = tuple[str, Annotated[dict[_Short, _Short], msgspec.Meta(max_length=4)]]  # a revision, and its validators


@dataclass
class SourceInputs:
    """What one run has read."""

    root: str  # a folder for the source's files
    revision: str = ""
    is_fetched: bool = False  # the files are in `root`, or in `files`
    files: dict[str, str] = field(default_factory=dict)
    values: list[tuple[str, str]] = field(default_factory=list)  # where each is from, and its content in base64
    own_values: list[str] = field(default_factory=list)  # those among them that `deploy` wrote
    values_version: str = ""
    salt: str = ""  # the UIDs of the Secrets among them
    unavailable: Outcome | None = None  # the source is down, and `revision` is its last known one
    parts: dict[str, str] = field(default_factory=dict)  # the version of each ConfigMap, download and valuesFrom
    uids: list[str] = field(default_factory=list)  # for each of `values`: its Secret's UID, or nothing

    def salted(self, salt: str) -> "SourceInputs":
        """With the versions of its values, as they were when the Secrets had the UIDs that `salt` begins with."""
        ends = list(accumulate(map(len, self.uids)))
        uids = [salt[end - len(uid) : end] for uid, end in zip(self.uids, ends, strict=True)]
        salt = "".join(uids)
        versions = {
            _part(where): _hash((uid, content)) for uid, (where, content) in zip(uids, self.values, strict=True)
        }
        version = fingerprint((salt, self.values)) if self.values else ""
        return replace(self, salt=salt, values_version=version, parts=self.parts | versions)


def _part(where: str) -> str:
    return VALUES_PART + fingerprint(where)


def _hash(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:32]


def _location(source: Source) -> str:
    """What decides which revision is fetched. An edit of the folder or the credentials chooses none."""
    version = source.git.ref if source.git else source.helm.version if source.helm else ""
    return fingerprint((source.address, version, source.http and source.http.sha256))


def interval_of(spec: ScopedInstallSpec) -> float:
    return max(seconds_of(spec.interval), _SHORTEST_INTERVAL)


def _revision_of(files: dict[str, str]) -> str:
    return f"sha256:{hashlib.sha256(msgspec.json.encode(files, order='sorted')).hexdigest()}"


def _is_pinned(source: Source) -> bool:
    by_commit = source.git is not None and re.fullmatch("[0-9a-f]{40}", source.git.ref) is not None
    by_version = source.helm is not None and is_exact(source.helm.version)
    return (
        by_commit
        or by_version
        or bool(source.http and source.http.sha256)
        or bool(source.image and "@" in source.image.ref)
    )


def encoded_keys(found: Json) -> dict[str, str]:
    if found["kind"] == "Secret":
        return dict(found.get("data", {}))
    texts = {key: base64.b64encode(value.encode()).decode() for key, value in found.get("data", {}).items()}
    return texts | dict(found.get("binaryData", {}))


class Sources:
    def __init__(self, ctx: LeaderContext, work: Worker) -> None:
        self._ctx, self._work = ctx, work
        self._polls: dict[Ref, Poll] = {}
        self._unchanged: WeakValueDictionary[bytes, Unchanged] = WeakValueDictionary()  # by `request_key`

    def forget(self, ref: Ref) -> None:
        self._polls.pop(ref, None)

    def seconds_until_due(self, install: ScopedInstall) -> float:
        """Its interval, or less if that has begun with an earlier poll."""
        interval, last = interval_of(install.spec), self._polls.get(install.ref)
        if last is None or _is_pinned(install.spec.source):
            return interval
        left = last.next_at(install.ref, interval) - asyncio.get_running_loop().time()
        return left if left > 0 else interval

    async def read(self, install: ScopedInstall, inventory: Inventory, account: Client, root: str) -> SourceInputs:
        inputs, source = SourceInputs(root), install.spec.source
        if source.address:
            require_address(source.address, self._ctx.settings.install.allowed_hosts)
            await self._poll(install, inventory, account, inputs)
            inputs.parts[_location(source)] = inputs.revision
        else:
            inputs.files, inputs.is_fetched = await self._config_maps(install, account, inputs.parts), True
            inputs.revision = await self._ctx.cache.shares.in_thread(partial(_revision_of, inputs.files))
        await read_values(install, account, inputs)
        if not inputs.values:
            return inputs
        return await self._ctx.cache.shares.in_thread(partial(inputs.salted, "".join(inputs.uids)))

    async def require_files(self, install: ScopedInstall, account: Client, inputs: SourceInputs, revision: str) -> None:
        if inputs.unavailable:
            raise Problem(*inputs.unavailable)
        if not inputs.is_fetched:
            inputs.revision, inputs.is_fetched = await self._fetch(install, account, inputs.root, ""), True
        if inputs.revision != revision:
            raise Problem(Reason.PROGRESSING, "The source has just changed.")

    async def _poll(self, install: ScopedInstall, inventory: Inventory, account: Client, inputs: SourceInputs) -> None:
        """While a source is down, drift is still repaired from what it last held."""
        terms, last = spec_hash(install.spec), self._polls.get(install.ref)
        known = last.revision if last and last.spec_hash == terms else ""
        has_time = last and is_recent(last.at, interval_of(install.spec), asyncio.get_running_loop().time())
        if last and known and not last.problem and (has_time or _is_pinned(install.spec.source)):
            inputs.revision = known
            return
        try:
            inputs.revision = await self._fetch(install, account, inputs.root, known)
            inputs.is_fetched = inputs.revision != known
        except Problem as problem:
            inputs.revision = known or (inventory.revision if inventory.terms == terms else "")
            if problem.reason is not Reason.SOURCE_UNAVAILABLE or not inputs.revision:
                raise
            inputs.unavailable = problem.outcome

    async def _fetch(self, install: ScopedInstall, account: Client, root: str, known: str) -> str:
        ref, source, terms = install.ref, install.spec.source, spec_hash(install.spec)
        last, interval, now = self._polls.get(ref), interval_of(install.spec), asyncio.get_running_loop().time()
        if last and last.problem and last.spec_hash == terms and now < last.at + last.problem.retry_after:
            raise Problem(*last.problem.outcome)
        secret, settings = await credentials(account, ref.namespace, source), self._ctx.settings.install
        validators = last.validators if last and known else {}
        unchanged = self._unchanged.setdefault(request_key(source, secret, known), Unchanged())
        if known and is_recent(unchanged.at, interval, now):
            self._polls[ref] = Poll(terms, known, unchanged.at, validators, unchanged)
            return known
        job = {"source": source, "secret": secret, "known": known, "into": root, "allowedHosts": settings.allowed_hosts}
        job |= {"settings": settings, "policies": policies_for(self._ctx.cache, ref.namespace)}
        try:
            reply = await self._work("fetch", install, job | {"validators": validators})
        except Problem as problem:
            if problem.retry_after:
                self._polls[ref] = Poll(terms, known, asyncio.get_running_loop().time(), validators, problem=problem)
            raise
        revision, validators = msgspec.json.decode(reply, type=_Fetched)
        # A worker that found no change has read nothing that is one install's own, such as a dependency in its folder.
        # Of several that polled at once, the first to end leads.
        if revision == known and not is_recent(unchanged.at, interval, now):
            unchanged.at, unchanged.by = now, ref
        self._polls[ref] = Poll(terms, revision, now, validators, unchanged if revision == known else None)
        return revision

    async def _config_maps(self, install: ScopedInstall, account: Client, parts: dict[str, str]) -> dict[str, str]:
        files: dict[str, str] = {}
        for each in install.spec.source.config_maps:
            found = await _existing(account, Ref("configmaps", install.metadata.namespace, each.name))
            keys = encoded_keys(found)
            parts[each.name] = await self._ctx.cache.shares.in_thread(partial(_hash, keys))
            for key, content in keys.items():
                path = f"{each.path.strip('/')}/{key}".lstrip("/")
                if path in files:
                    raise invalid(f"Two ConfigMaps hold the file {path}. Rename a key, or give one a path.")
                files[path] = content
        return files


async def read_values(install: ScopedInstall, account: Client, inputs: SourceInputs) -> None:
    for value in install.spec.values_from:
        ref, key = value.place(install.metadata.namespace)
        where = f"The key {key} of {ref}"
        inputs.parts[_part(where)] = "(absent)"
        if (found := await account.get(ref)) and (content := encoded_keys(found).get(key)) is not None:
            inputs.values.append((where, content))
            inputs.own_values += [content] if is_deployed_for(meta_of(found), install.ref) else []
            inputs.uids.append(found["metadata"]["uid"] if value.secret else "")
        elif not value.optional:
            raise Problem(
                Reason.SOURCE_NOT_FOUND, f"{ref} with the key {key} does not exist. Create it, or set optional."
            )


async def credentials(account: Client, namespace: str, source: Source) -> dict[str, str]:
    if source.secret_ref is None:
        return {}
    found = await _existing(account, Ref("secrets", namespace, source.secret_ref.name))
    return {key: base64.b64decode(value).decode("utf-8-sig", "replace") for key, value in encoded_keys(found).items()}


async def _existing(account: Client, ref: Ref) -> Json:
    if (found := await account.get(ref)) is None:
        raise Problem(Reason.SOURCE_NOT_FOUND, f"{ref} does not exist. Create it.")
    return found
