"""The work of `hedgerow plan`, `approve` and `deny`."""

import asyncio
import base64
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec
import typer

from hedgerow.api.install import HISTORY_LIMIT, Approval, ConfigMapSource, Grant, Named, Plan, ScopedInstall, Source
from hedgerow.authz.escalation import Existing, danger, to_read
from hedgerow.authz.rbac import described, grouped
from hedgerow.authz.retention import release_name
from hedgerow.cli.connection import with_client
from hedgerow.cli.manifests import create_or_get, manifest, namespace_name, object_name
from hedgerow.cli.output import Format, print_manifests, print_value, printable
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.features.install.bundles import programs
from hedgerow.features.install.lookups import Answers, address_of, needs_for, until_answered
from hedgerow.features.install.offline import guessed_kinds, rbac_for
from hedgerow.features.install.plan import Changes, Storage, draft, lists_every_need, plan_of
from hedgerow.kube.documents import documents, read_bytes
from hedgerow.kube.kubeconfig import Connection
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.bundle import Bundle, Lookup
from hedgerow.model.desired import fingerprint
from hedgerow.model.history import secrets_of
from hedgerow.model.manifests import addressed
from hedgerow.render.sandbox import worker_reply
from hedgerow.render.worker.files import LARGEST_DOWNLOAD


class Planned(NamedTuple):
    install: Ref
    account: str
    plan: Plan
    needed: list[Grant] | None  # in full; None if status had to cut the list
    state: str = ""


@dataclass(frozen=True)
class Local:
    path: Path
    name: str | None
    account: str
    directory: str
    format: str
    values: Path | None
    config_maps: list[str]
    secret: str | None
    release_name: str

    def planned(self, namespace: str) -> Planned:
        if not self.path.exists():
            raise UsageError(f"{self.path} does not exist.")
        name = self.name or re.sub("[^a-z0-9]+", "-", self.path.resolve().stem.lower()).strip("-") or "bundle"
        install = Ref(ScopedInstall.resource, namespace_name(namespace), object_name(name))
        bundle = self._rendered(install)
        manifests = bundle.decoded()
        items = addressed(manifests, guessed_kinds(manifests), install, bundle.crds)
        config_maps = tuple(ConfigMapSource(name=object_name(each)) for each in self.config_maps)
        source = Source(
            config_maps=config_maps, secret_ref=Named(name=object_name(self.secret)) if self.secret else None
        )
        storage = Storage(secrets_of(install, HISTORY_LIMIT), bundle)
        drafted = draft(items, object_name(self.account), to_read(source, namespace), Existing(), storage)
        plan = plan_of(drafted, drafted.digest, Changes(added=list(drafted.hashes)), ())
        return Planned(install, self.account, plan, drafted.needed)

    def _rendered(self, install: Ref) -> Bundle:
        values = documents(read_bytes(self.values, LARGEST_DOWNLOAD), str(self.values)) if self.values else []
        if len(values) > 1 or not all(isinstance(each, dict) for each in values):
            raise UsageError(f"{self.values} must hold one mapping of values.")
        with tempfile.TemporaryDirectory() as scratch:
            single = not self.path.is_dir()
            known = self.path.suffix.lower() in (".yaml", ".yml", ".json")
            files = {}
            if single:
                content = base64.b64encode(read_bytes(self.path, LARGEST_DOWNLOAD)).decode()
                files[self.path.name + ("" if known else ".yaml")] = content
            request = {
                "root": scratch if single else str(self.path.resolve()),
                "directory": self.directory,
                "format": self.format,
                "values": values[0] if values else {},
                "name": release_name(install, self.release_name),
                "namespace": install.namespace,
                "programs": programs(),
            }
            return asyncio.run(_with_empty_lookups(request, files))


async def _with_empty_lookups(request: Json, files: dict[str, str]) -> Bundle:
    """They find nothing, and the plan lists the rights that they take."""
    answers: Answers = []

    async def render() -> Bundle:
        job = {"order": request | {"answers": answers}, "files": files}
        return msgspec.json.decode(await worker_reply("render", job), type=Bundle)

    async def nothing(lookup: Lookup) -> Json:
        return {}

    bundle = await until_answered(render, nothing, answers)
    kinds = guessed_kinds([{"apiVersion": lookup.api_version, "kind": lookup.kind} for lookup, _ in answers])
    places = filter(None, (address_of(lookup, kinds) for lookup, _ in answers))
    bundle.reads = grouped(need for ref, _ in places for need in needs_for(ref))
    return bundle


def read_install(connection: Connection, name: str, otherwise: str = "") -> ScopedInstall:
    ref = Ref(ScopedInstall.resource, namespace_name(connection.default_namespace()), object_name(name))
    if (body := with_client(connection, lambda client: client.get(ref))) is None:
        raise HedgerowError(f"There is no {ref}{otherwise}.")
    return msgspec.convert(body, ScopedInstall)


def installed(connection: Connection, name: str) -> Planned:
    install = read_install(connection, name, ", and no such path")
    ref = install.ref
    status, ready = install.status, install.status.condition("Ready")
    if ready is None or status.observed_generation != install.metadata.generation:
        raise HedgerowError(f"The operator has not planned {ref} yet. Try again in a moment.")
    if status.plan is None:
        raise HedgerowError(f"{ref} has no plan ({ready.reason}): {printable(ready.message)}")
    needed = list(status.plan.needed) if lists_every_need(status.plan) else None
    return Planned(ref, install.spec.service_account_name, status.plan, needed, f"{ready.reason} at {status.revision}")


def show(planned: Planned, rbac: bool, minimal: bool, operator_namespace: str, output: Format | None) -> None:
    if rbac and planned.needed is None:
        raise HedgerowError("Status lists only some of the rules. Run this on the bundle's files.")
    if rbac and planned.needed is not None:
        found = rbac_for(
            planned.needed,
            () if minimal else planned.plan.optional,
            planned.install,
            planned.account,
            namespace_name(operator_namespace),
        )
        print_manifests(found, output or Format.YAML)
    elif output:
        plan = planned.plan
        grants = (*plan.needed, *plan.granted)
        dangerous = [{"rule": described(each), "why": why} for each in grants if (why := danger(each))]
        print_value(msgspec.json.decode(msgspec.json.encode(plan)) | {"dangerous": dangerous}, output)
    else:
        typer.echo("\n".join(map(printable, _lines(planned))))


def _lines(planned: Planned) -> Iterator[str]:
    plan = planned.plan
    yield from (f"WARNING: it deletes {each}." for each in plan.destroys)
    yield f"Plan for {planned.install.path} as {planned.account}: {plan.summary}."
    yield from [planned.state] if planned.state else ()
    for sign, refs in (("+", plan.added), ("~", plan.changed), ("-", plan.removed)):
        for each in refs:
            yield f"  {sign} {each}" + " (deleted and created again)" * (each in plan.recreated)
            yield from (f"      {line[len(each) + 2 :]}" for line in plan.diff if line.startswith(f"{each}: "))
    yield from (f"  = {each} (leaves the bundle, and stays)" for each in plan.retained)
    yield from ["Hooks:", *(f"    {each}" for each in plan.hooks)] if plan.hooks else ()
    sections = {
        "The account needs": plan.needed,
        "For rollbacks and Pods' reasons it also needs": plan.optional,
        "It lacks": plan.missing,
        "The bundle grants": plan.granted,
    }
    for title, grants in sections.items():
        yield from [f"{title}:"] if grants else ()
        for grant in grants:
            yield f"  ! {described(grant)}  (dangerous: {why})" if (why := danger(grant)) else f"    {described(grant)}"
    yield from (f"    {each}" for each in plan.recipients)
    yield f"Digest: {plan.digest}"


def decide(connection: Connection, name: str, decision: str, digest: str | None, output: Format | None) -> None:
    planned = installed(connection, name)
    typer.echo("\n".join(map(printable, _lines(planned))), err=output is not None)
    if digest is None and not sys.stdin.isatty():
        raise UsageError(f"Nothing is decided. Read the plan, then repeat this with --digest {planned.plan.digest}")
    if digest is None:
        typer.confirm(f"{decision} this plan?", abort=True, err=True)
    elif digest != planned.plan.digest:
        raise HedgerowError("The plan is not the one of --digest: it has changed. Read the one above.")
    spec = {"install": name, "planDigest": planned.plan.digest, "decision": decision}
    # One for each user: an earlier approval may not have counted for a policy.
    user = with_client(connection, lambda client: client.review("selfsubjectreviews.authentication.k8s.io", {}))
    approval_name = f"{name[:200].rstrip('.-')}-{fingerprint((spec, user['userInfo']['username']))}"
    ref = Ref(Approval.resource, planned.install.namespace, approval_name)
    approval = manifest(Approval, ref.namespace, ref.name, spec)
    with_client(connection, lambda client: create_or_get(client, ref, approval))
    if output:
        print_value(approval, output)
    else:
        typer.echo(f"Recorded as the Approval {ref.name}.")
