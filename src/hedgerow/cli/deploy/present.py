"""What a deploy starts from: the install as it is, or the Helm release that it adopts."""

import base64
import json
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from hedgerow.api.install import ScopedInstall, ValuesSource
from hedgerow.authz.retention import is_deployed_for
from hedgerow.cli.deploy.account import account_of
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.setup.helm import Helm
from hedgerow.errors import HedgerowError
from hedgerow.features.install.sources import encoded_keys
from hedgerow.kube.client import Client
from hedgerow.kube.documents import documents
from hedgerow.kube.objects import Json, Ref, meta_of
from hedgerow.model.bundle import Bundle, unpacked, verified
from hedgerow.model.history import secret_of
from hedgerow.model.inventory import Inventory, Record
from hedgerow.model.problem import Outcome


class Present(NamedTuple):
    install: ScopedInstall | None = None
    inventory: Inventory = Inventory()
    stored: Sequence[tuple[Record, Bundle]] = ()
    values: Sequence[Json] = ()  # in layers
    running_values: Sequence[Json] | None = None  # if those of the spec have failed, or a rollback sets them aside
    values_secret: str = ""  # the one that an earlier deploy made
    other_values: Sequence[ValuesSource] = ()  # which someone added to valuesFrom
    version: str = ""  # of the chart of a release to adopt


async def present_install(client: Client, ref: Ref) -> Present:
    if (body := await client.get(ref)) is None:
        return Present()
    install = msgspec.convert(body, ScopedInstall)
    if install.metadata.deletion_timestamp:
        raise HedgerowError(f"{ref} is being deleted. Wait until it has gone.")
    if install.spec.service_account_name != account_of(ref).name:
        raise HedgerowError(
            f"{ref} was not made by deploy, as it runs as {install.spec.service_account_name}. Edit its spec instead, "
            "or delete it with --cascade=orphan and deploy again, which takes its objects back."
        )
    inventory = Inventory.of(install.metadata)
    if isinstance(inventory, Outcome):
        raise HedgerowError(inventory.message)
    stored = []
    for record in (*inventory.history, *filter(None, [inventory.staged])):
        packed = verified(await client.get(secret_of(ref, record.slot)), record.checksum) if record.slot >= 0 else None
        stored += [(record, unpacked(packed))] if packed else []
    layers, own, others = [], "", []
    for source in install.spec.values_from:
        place, key = source.place(ref.namespace)
        secret = await client.get(place) if source.secret else None
        if secret and is_deployed_for(meta_of(secret), ref):
            layers += documents(base64.b64decode(encoded_keys(secret).get(key, "")), str(place))
            own = place.name
        else:
            others.append(source)
    return Present(install, inventory, stored, [*layers, install.spec.values], _running(inventory, stored), own, others)


def _running(inventory: Inventory, stored: Sequence[tuple[Record, Bundle]]) -> list[Json] | None:
    """As in Helm, the values of the last revision that was deployed."""
    is_set_aside = any(last.state == "Failed" or last.rollback_to for last in inventory.history[-1:])
    for record, bundle in reversed(stored) if is_set_aside else ():
        if record.state == "Deployed" and bundle.values is not None:
            return [layer for text in bundle.values for layer in documents(base64.b64decode(text), "stored values")]
    return None


def present_release(connection: Connection, ref: Ref) -> Present:
    """With its version and values, nothing restarts. Without a release, `adopt` takes over unowned objects."""
    helm = Helm(connection, ref.namespace)
    if not any(release["name"] == ref.name for release in helm.releases()):
        return Present()
    values, metadata = (json.loads(helm.run("get", part, ref.name, "--output=json")) for part in ("values", "metadata"))
    return Present(values=[values or {}], version=metadata["version"])
