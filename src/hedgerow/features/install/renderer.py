"""Renders a bundle, and answers its lookups as an account."""

import base64
import shutil
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import msgspec

from hedgerow.api.install import ScopedInstall
from hedgerow.api.kind import Reason
from hedgerow.authz.rbac import BoundRule, Permission, described, grouped, on, uncovered
from hedgerow.authz.retention import may_manage, release_name
from hedgerow.features.install.drift import is_viewable
from hedgerow.features.install.lookups import Answers, addresses, look_up, until_answered
from hedgerow.features.install.sources import SourceInputs, Worker
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json
from hedgerow.model.bundle import Bundle, Lookup
from hedgerow.model.inventory import Record
from hedgerow.model.problem import Problem


class Rendered(NamedTuple):
    packed: bytes
    unread: Sequence[Permission] = ()  # once the account holds these, it may find values to keep


class RenderingAccount(NamedTuple):
    """An install's account."""

    client: Client
    rules: Sequence[BoundRule]


def programs() -> dict[str, str]:
    return {name: path for name in ("helm", "kustomize") if (path := shutil.which(name))}


class Renderer:
    def __init__(self, work: Worker, in_thread: Callable[[Callable[[], Any]], Awaitable[Any]]) -> None:
        self._work, self._in_thread = work, in_thread

    async def render(
        self,
        install: ScopedInstall,
        account: RenderingAccount,
        inputs: SourceInputs,
        record: Record,
        previous: Sequence[msgspec.Raw],
    ) -> Rendered:
        """Generated values are kept from `previous`, and from the live objects that it lacks."""
        answers: Answers = []
        reads: list[Permission] = []
        unread: list[Permission] = []
        salts = [inputs.salt]  # UIDs of what was read, so that a digest does not reveal a Secret's values
        is_confidential = bool(inputs.salt)
        request = await self._request(install, account, inputs, record) | {"answers": answers, "previous": previous}

        async def render() -> Bundle:
            job = {"order": request | {"confidential": is_confidential}, "files": inputs.files}
            reply = await self._work("render", install, job)
            bundle: Bundle = await self._in_thread(lambda: msgspec.json.decode(reply, type=Bundle))
            return bundle

        async def answer(lookup: Lookup) -> Json:
            nonlocal is_confidential
            found, needs = await look_up(account.client, account.rules, lookup)
            if missing := grouped(uncovered(needs, account.rules)):
                who, what = install.spec.service_account_name, described(missing[0])
                message = f"There is no plan until {who} may {what}, which the chart looks up."
                raise Problem(Reason.MISSING_PERMISSIONS, message)
            reads.extend(needs)
            if found if lookup.name else found.get("items"):
                places = await addresses(account.client, [lookup])
                is_confidential |= not all(is_viewable(ref, install.ref.namespace) for ref, _ in places)
            salts.extend(first["metadata"].get("uid", "") for first in found.get("items", [found])[:1] if first)
            return found

        bundle = await until_answered(render, answer, answers)
        live = await self._live(install, account, bundle.compares, unread)
        if live:
            request["previous"] = [*previous, *live]
            if record.is_adopting(install.spec):
                salts.extend(body["metadata"]["uid"] for body in live if body["kind"] == "Secret")
            bundle = await until_answered(render, answer, answers)
        bundle.compares, bundle.reads = [], grouped(reads)
        bundle.salt, bundle.address = "".join(salts), install.spec.source.address
        bundle.values = [*inputs.own_values, base64.b64encode(msgspec.json.encode(install.spec.values)).decode()]
        return Rendered(await self._in_thread(bundle.packed), list(dict.fromkeys(unread)))

    async def _live(
        self, install: ScopedInstall, account: RenderingAccount, wanted: list[Lookup], unread: list[Permission]
    ) -> list[Json]:
        found = []
        for ref, resource in await addresses(account.client, wanted):
            unread += (missing := uncovered(on(ref, "get"), account.rules))
            if not missing and (live := await account.client.get(ref, resource=resource)) and may_manage(live, install):
                found.append(live)
        return found

    async def _request(
        self, install: ScopedInstall, account: RenderingAccount, inputs: SourceInputs, record: Record
    ) -> Json:
        spec, discovery = install.spec, account.client.discovery
        kubernetes, _ = await discovery.capabilities()
        return {
            "root": inputs.root,
            "directory": spec.source.directory,
            "format": spec.format,
            "values": spec.values,
            "values_from": inputs.values,
            "name": release_name(install.ref, spec.release_name),
            "namespace": install.metadata.namespace,
            "programs": programs(),
            "kubernetes": kubernetes,
            "api_versions": await discovery.api_versions(),
            "revision": record.rendered_as,
            "is_upgrade": record.is_upgrade,
            "adopting": record.is_adopting(spec),
            "upgrades_crds": spec.upgrade_crds,
        }
