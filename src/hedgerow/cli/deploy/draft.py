"""Works out what a deploy writes: the install, the objects that it reads, and the rights of its account."""

import base64
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hedgerow.api.install import (
    ConfigMapSource,
    Grant,
    Named,
    ScopedInstall,
    ScopedInstallSpec,
    Source,
    ValuesKey,
    ValuesSource,
)
from hedgerow.authz.escalation import Existing, to_read
from hedgerow.authz.hosts import is_same_host
from hedgerow.authz.rbac import Permission, held_by, on
from hedgerow.authz.retention import release_name
from hedgerow.cli.deploy.account import account_of
from hedgerow.cli.deploy.charts import ARCHIVE, Packed, fetched, is_local, remote_source
from hedgerow.cli.deploy.present import Present
from hedgerow.cli.deploy.values import GivenValues
from hedgerow.cli.rendering import as_user, with_helm, without_cluster
from hedgerow.errors import UsageError
from hedgerow.features.install.names import without_others_crds
from hedgerow.features.install.offline import guessed_kinds
from hedgerow.features.install.plan import InstallPlan, Storage, draft
from hedgerow.features.install.sources import SourceInputs, credentials, read_values
from hedgerow.kube.client import Client
from hedgerow.kube.documents import as_yaml
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.bundle import Bundle
from hedgerow.model.history import secrets_of, wanted_record
from hedgerow.model.manifests import BundleObject, addressed


class Asked(NamedTuple):
    install: Ref
    chart: str
    repository: str
    version: str
    directory: str
    secret: str
    values: GivenValues
    fields: Json  # of the spec, by their names in Python


class Draft(NamedTuple):
    install: ScopedInstall
    inputs: list[Json]
    items: list[BundleObject]
    plan: InstallPlan
    needed: set[Permission]  # also by the stored revisions, and to prune
    optional: set[Permission]


async def drafted(client: Client | None, asked: Asked, present: Present) -> Draft:
    """Without a `client`, as for a first install in a cluster that holds nothing."""
    ref, values = asked.install, asked.values.over(present.running_values or present.values)
    with tempfile.TemporaryDirectory(prefix="hedgerow-source-") as root:
        inputs, packed = SourceInputs(root), None
        if is_local(asked.chart, asked.repository):
            if asked.secret:
                raise UsageError("--secret does not go with a folder or a file. Leave it out.")
            packed = Packed.of(Path(asked.chart), asked.version, asked.directory, asked.values.files)
            inputs.files = {ARCHIVE: base64.b64encode(packed.archive).decode()}
            source = Source(config_maps=(ConfigMapSource(name=f"{ref.name}-source-{packed.digest}"),))
        else:
            source = _remote(asked, present)
            source = await fetched(source, await credentials(client, ref.namespace, source) if client else {}, root)
        before = present.install.spec if present.install else ScopedInstallSpec(account_of(ref).name, source)
        spec = replace(before, source=source, values=values, values_from=tuple(present.other_values))
        spec = replace(spec, suspend=False, rollback_to=0, **asked.fields)
        meta = present.install.metadata if present.install else Meta(name=ref.name, namespace=ref.namespace)
        install = ScopedInstall(metadata=meta, spec=spec)
        is_same = source == before.source and values == GivenValues().over(present.values)
        bundle = await _rendered(client, install, inputs, present, is_same)
    items, objects = await _items(client, bundle, install, present), []
    if packed:
        packed.require_no_secret(items, is_chart=bundle.crds is not None)
        objects.append(_input("ConfigMap", ref, source.config_maps[0].name, binaryData=inputs.files))
    if values and bundle.crds is not None and (present.values_secret or _holds_a_secret(items)):
        # A new name makes a change of the values an edit of the spec, which its author answers for.
        is_kept = present.values_secret and present.values == [values, {}]
        name = present.values_secret if is_kept else f"{ref.name}-values-{meta.generation + 1}"
        objects.append(_input("Secret", ref, name, stringData={"values.yaml": as_yaml(values)}))
        install.spec = replace(spec, values={}, values_from=(*spec.values_from, ValuesSource(ValuesKey(name=name))))
    plan = _plan(install, bundle, items)
    needed = permissions_of(plan.needed) | await _still_needed(client, install, present)
    return Draft(install, objects, items, plan, needed, permissions_of(plan.optional))


def _remote(asked: Asked, present: Present) -> Source:
    typed = remote_source(asked.chart, asked.repository, asked.version, asked.directory)
    if "helm" in typed and not typed["helm"]["version"]:
        typed["helm"]["version"] = present.version
    try:
        source = msgspec.convert(typed, Source)
    except msgspec.ValidationError:  # it is not quoted, as it may hold a password
        raise UsageError(
            "That is no address of a chart. Give oci://HOST/PATH/NAME, NAME with --repo URL, a git URL, a folder or "
            "a .tgz file. Credentials go in a Secret that you name with --secret."
        ) from None
    if asked.secret:
        return replace(source, secret_ref=Named(name=asked.secret))
    before = present.install.spec.source if present.install else source
    return replace(source, secret_ref=before.secret_ref) if is_same_host(source.address, before.address) else source


async def _rendered(
    client: Client | None, install: ScopedInstall, inputs: SourceInputs, present: Present, is_same: bool
) -> Bundle:
    spec, history = install.spec, present.inventory.history
    if client is None:
        order = {"root": inputs.root, "directory": spec.source.directory, "format": spec.format, "values": spec.values}
        order |= {"name": release_name(install.ref, ""), "namespace": install.ref.namespace, "programs": with_helm()}
        return await without_cluster(order, inputs.files)
    await read_values(install, client, inputs)
    is_running = is_same and history and history[-1].state == "Deployed" and not history[-1].rollback_to
    record = history[-1] if is_running else wanted_record(install, present.inventory, "", "")
    deployed = [bundle.manifests for earlier, bundle in present.stored if earlier.state == "Deployed"]
    return await as_user(client, install, inputs, record, deployed[-1] if deployed else [])


async def _items(
    client: Client | None, bundle: Bundle, install: ScopedInstall, present: Present, *, is_stored: bool = False
) -> list[BundleObject]:
    """A stored revision may hold a kind that is served no longer."""
    manifests = bundle.decoded()
    kinds = dict(guessed_kinds(manifests)) if client is None or is_stored else {}
    if client:
        kinds |= await client.discovery.kinds({manifest["apiVersion"] for manifest in manifests})
    items, own = addressed(manifests, kinds, install.ref, bundle.crds), present.inventory.hashes
    return (
        await without_others_crds(client.discovery, install.spec, items, lambda ref: ref not in own)
        if client
        else items
    )


def _holds_a_secret(items: Sequence[BundleObject]) -> bool:
    """Then any value may be a password, and the spec is open to the namespace's viewers."""
    return any(item.ref.resource == "secrets" for item in items)


def _input(kind: str, install: Ref, name: str, **fields: Json) -> Json:
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": install.namespace}, **fields}


def _plan(install: ScopedInstall, bundle: Bundle, items: Sequence[BundleObject]) -> InstallPlan:
    spec, ref = install.spec, install.ref
    storage = Storage(secrets_of(ref, spec.history_limit), bundle, spec.on_failure == "Rollback")
    reads = to_read(spec.source, ref.namespace, spec.values_from)
    return draft(items, spec.service_account_name, reads, Existing(), storage)


async def _still_needed(client: Client | None, install: ScopedInstall, present: Present) -> set[Permission]:
    """To prune what is installed, to return to a stored revision, and to go on as before if the edit is refused."""
    needed = {need for ref in present.inventory.hashes for need in on(ref, "get", "delete")}
    needed -= {need for ref in present.inventory.kept for need in on(ref, "delete")}
    for _, bundle in present.stored:
        needed |= permissions_of(
            _plan(install, bundle, await _items(client, bundle, install, present, is_stored=True)).needed
        )
    if present.install:
        needed.update(to_read(present.install.spec.source, install.ref.namespace, present.install.spec.values_from))
    return needed


def permissions_of(grants: Iterable[Grant]) -> set[Permission]:
    return {permission for grant in grants for permission in held_by(grant).permissions()}
