"""What the commands about sharing have in common: naming a shared object, and asking the operator as the caller."""

from collections.abc import Sequence
from typing import Any

import msgspec
import typer

from hedgerow.api.exchange import Offer, SharingReview, SharingReviewStatus
from hedgerow.api.sharing import Export
from hedgerow.api.uses import HOSTNAMES
from hedgerow.cli.connection import with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.resources import known_resource, served_resource
from hedgerow.errors import HedgerowError
from hedgerow.kube.changes import Create, DryRun
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotServed
from hedgerow.kube.objects import Json, Ref
from hedgerow.kube.writes import send
from hedgerow.model.hostnames import normalized

SHAREABLE = ("secret", "configmap", "service")
_HOSTS = ("host", "hosts", "hostname", HOSTNAMES)


def named_objects(connection: Connection, words: Sequence[str], namespace: str) -> list[Ref]:
    """Of [KIND/]NAME..., or of KIND NAME... A bare name is a Secret's."""
    first, *rest = words
    is_kind = rest and "/" not in "".join(words) and (first.lower() in _HOSTS or known_resource(first))
    pairs = [(first, name) for name in rest] if is_kind else [word.rpartition("/")[::2] for word in words]
    found = []
    for kind, name in pairs:
        resource = _resource_of(connection, kind.lower() or "secrets")
        if resource == HOSTNAMES:
            object_name(normalized(name).removeprefix("*."))
        found.append(Ref(resource, namespace, normalized(name) if resource == HOSTNAMES else object_name(name)))
    return list(dict.fromkeys(found))


def require_unfrozen(export: Export, instead: str) -> None:
    """Whoever edits an Export becomes its author, which would let values flow again to receivers they never named."""
    ready, meta = export.status.condition("Ready"), export.metadata
    if export.author_lost_access and not (ready and ready.status == "True"):
        raise HedgerowError(
            f"Export {export.ref.path} is frozen, as its author has lost access. An edit would make you its author, "
            "and thaw it for its other receivers, so it is left as it is. "
            f"To accept that, first run `hedgerow renew export/{meta.name} -n {meta.namespace}`. {instead}"
        )


def _resource_of(connection: Connection, kind: str) -> str:
    if kind in _HOSTS:
        return HOSTNAMES
    if known := known_resource(kind):
        return known.resource
    if connection.dry_run is DryRun.CLIENT:
        return kind
    return with_client(connection, lambda client: served_resource(client, kind)).resource


async def sharing_review(client: Client, show: str, namespace: str | None, **spec: Any) -> SharingReviewStatus:
    question = {"show": show, **({"namespace": namespace_name(namespace)} if namespace else {}), **spec}
    try:
        answer = await send(client, Create(Ref(SharingReview.resource, "", "mine"), {"spec": question}), dry_run=True)
    except (ApiError, NotServed) as error:
        if "failed calling webhook" in str(error):
            raise HedgerowError("The operator does not answer. Try again, or ask a cluster admin.") from error
        if refusal := str(error).partition('"mine" refused: ')[2]:
            raise HedgerowError(refusal) from error
        if isinstance(error, ApiError) and error.code != 403:
            raise
        needs = "one of the chart's sharing, network, references and hostnames"
        raise HedgerowError(f"{error}\nThis needs an operator for the whole cluster, with {needs} enabled.") from error
    return msgspec.convert(answer, SharingReview).status


def as_data(answer: SharingReviewStatus, field: str) -> Json:
    return {field: msgspec.to_builtins(getattr(answer, field)), "leftOut": answer.left_out}


def note(text: str) -> None:
    typer.echo(text, err=True)


def spelled(resource: str, names: Sequence[str]) -> str:
    return f"{resource}/{','.join(names) or '(by selector)'}"


def limits_of(offer: Offer) -> str:
    """Its keys, ports, paths or referrers."""
    return ",".join(map(str, (*offer.keys, *offer.ports, *offer.paths, *offer.referrers))) or "all"
