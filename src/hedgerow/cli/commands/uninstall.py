"""hedgerow uninstall"""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import typer
import yaml

from hedgerow.api.generate import KINDS
from hedgerow.api.labels import HELD_BY, HISTORY_OF, MANAGED, PARENT, PROXY
from hedgerow.api.presets import proxy_resources
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES
from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, PodsTimeout, Yes, home_of
from hedgerow.cli.output import Format, OutputOption, confirm, marked, print_value
from hedgerow.cli.setup.helm import Helm
from hedgerow.cli.setup.installation import NAME, OUR_LABEL, find_installation, installed_in
from hedgerow.errors import HedgerowError
from hedgerow.features.tree.plan import copied_resources
from hedgerow.features.tree.reservations import LEASE_NAME
from hedgerow.kube.changes import Delete, DryRun
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.lease import LEASES
from hedgerow.kube.objects import Json, Meta, Ref, meta_of
from hedgerow.kube.writes import send
from hedgerow.model.manifests import asks_to_be_kept, ref_in
from hedgerow.operator.release import release_finalizers
from hedgerow.webhook.certificate import SECRET_NAME

_STAND_INS = "stand-ins of"


class _Preview(NamedTuple):
    goes: dict[str, int]  # by kind
    stays: dict[str, int]
    warnings: list[str]


@connected
def command(
    connection: Connection,
    yes: Yes = False,
    dry_run: DryRunOption = None,
    timeout: PodsTimeout = "5m",
    output: OutputOption = None,
) -> None:
    """Show what goes and what stays, then remove Hedgerow's own parts. Nothing that teams use is deleted.

    Example: hedgerow uninstall --dry-run
    """
    uninstall(connection, home_of(connection), yes, dry_run, seconds_in(timeout, "--timeout"), output)


def uninstall(
    connection: Connection, namespace: str, yes: bool, dry_run: DryRun | None, seconds: float, output: Format | None
) -> None:
    helm = Helm(connection, namespace)
    release, home = helm.release(), with_client(connection, installed_in)
    if release is None and home:
        how = (
            f"Pass -n {home}." if home != namespace else "Remove it as it was applied, then run this for what is left."
        )
        raise HedgerowError(
            f"Hedgerow is installed in {home}, but there is no Helm release of it in {namespace}. {how}"
        )
    manifests = list(filter(None, yaml.safe_load_all(helm.run("get", "manifest", release["name"])))) if release else []
    homes = [manifest["metadata"]["namespace"] for manifest in manifests if manifest["kind"] == "Deployment"] or [
        namespace
    ]
    preview = with_client(connection, lambda client: _preview(client, homes, manifests))
    typer.echo("\n".join(_lines(preview)), err=output is not None)
    if dry_run is not DryRun.CLIENT and any(name.startswith(_STAND_INS) for name in preview.stays):
        raise HedgerowError("Nothing is removed while there are stand-ins. Delete their Exports, and run this again.")
    if not (dry_run or yes):
        confirm("Uninstall Hedgerow?")
    if dry_run is DryRun.SERVER:
        with_client(connection, lambda client: _try_deleting(client, manifests, namespace))
        typer.echo(marked("The release's objects may be deleted.", dry_run), err=output is not None)
    if not dry_run:
        if release:
            helm.run("uninstall", release["name"], "--no-hooks")  # the hook's work is done below, with no image needed
        typer.echo(with_client(connection, lambda client: _clean_up(client, homes, seconds)), err=output is not None)
    if output:
        print_value({**preview._asdict(), "uninstalled": not dry_run}, output)


async def _try_deleting(client: Client, manifests: list[Json], namespace: str) -> None:
    served = await client.discovery.kinds({manifest["apiVersion"] for manifest in manifests})
    for manifest in manifests:
        resource, metadata = served.get((manifest["apiVersion"], manifest["kind"])), manifest["metadata"]
        if resource and not asks_to_be_kept(manifest):
            ref = ref_in(resource, metadata.get("namespace", namespace), metadata["name"])
            await send(client, Delete(ref, Meta()), dry_run=True)


def _own_objects(home: str) -> list[tuple[str, Ref]]:
    """What the operator makes for itself. The garbage collector deletes these too, unless 0.1.0 made them."""
    leases = (("Lease", Ref(LEASES, home, name)) for name in (NAME, LEASE_NAME))
    return [("Secret", Ref("secrets", home, SECRET_NAME)), *leases]


async def _count(client: Client, resource: str, labels: str = "") -> int:
    with suppress(NotServed, NotFound):
        pages = client.pages(Ref(resource), {"labelSelector": labels}, metadata_only=True)
        return sum([len(page.items or ()) async for page in pages])
    return 0


async def _preview(client: Client, homes: list[str], manifests: list[Json]) -> _Preview:
    goes = Counter(manifest["kind"] for manifest in manifests)
    stays = {"CustomResourceDefinitions": goes.pop("CustomResourceDefinition", 0)}
    for kind, ref in (own for home in homes for own in _own_objects(home)):
        goes[kind] += await client.get(ref, metadata_only=True) is not None
    stays |= {f"{kind.__name__} objects": await _count(client, kind.resource) for kind in KINDS}
    stays["child namespaces"] = await _count(client, "namespaces", PARENT)
    with suppress(ApiError):  # a later installation goes on from them
        leases = await client.list(Ref(LEASES, homes[0]))
        stays["Leases of names"] = sum(HELD_BY in meta_of(lease).annotations for lease in leases)
        stays["Leases of history"] = sum(HISTORY_OF in meta_of(lease).labels for lease in leases)
    warnings = []
    if found := await find_installation(client, homes[0]):
        settings = found.settings
        bundles = [CLUSTER_TRUST_BUNDLES] if settings.trust.cluster_trust_bundles.targets else []
        for resource in dict.fromkeys(
            ("secrets", "configmaps", *settings.sharing.resources, *copied_resources(settings), *bundles)
        ):
            stays[f"copies of {resource}"] = await _count(client, resource, MANAGED)
        for resource in proxy_resources(settings):
            if count := await _count(client, resource, f"{MANAGED}={PROXY}"):
                stays[f"{_STAND_INS} {resource}"] = count
                warnings.append(
                    f"Tenants could then make their {resource} stand-ins manage the real thing. Revoke those first."
                )
    if any(count for name, count in stays.items() if name.startswith("copies")):
        warnings.append("Copies are then neither read-only nor current, and deleting an Export no longer deletes them.")
    return _Preview(dict(sorted((+goes).items())), {name: count for name, count in stays.items() if count}, warnings)


def _lines(preview: _Preview) -> list[str]:
    lines = ["Goes:", *(f"  {count:>6}  {kind}" for kind, count in preview.goes.items())]
    lines += ["          Hedgerow's finalizers, on namespaces and ScopedInstalls", "Stays:"]
    lines += [f"  {count:>6}  {what}" for what, count in preview.stays.items()]
    return [*lines, "          Hedgerow's namespace, what installs made, and Argo CD's lists", *preview.warnings]


async def _clean_up(client: Client, homes: list[str], seconds: float) -> str:
    try:
        async with asyncio.timeout(seconds):
            for home in homes:
                while await client.list(Ref("pods", home), OUR_LABEL):
                    await asyncio.sleep(0.5)
    except TimeoutError:
        raise HedgerowError(f"The operator's Pods in {home} have not stopped. Run this again once they have.") from None
    for _, ref in (own for home in homes for own in _own_objects(home)):
        await send(client, Delete(ref, Meta()))
    return f"Hedgerow is uninstalled. {await release_finalizers(client)}"
