"""Sends a change. Import contracts limit who may use this; reconcilers use the Writer."""

import re
from contextlib import suppress
from functools import partial

import msgspec

from hedgerow.kube.changes import FIELD_MANAGER, Apply, Change, Create, Delete, DryRun, Patch, Update
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Json, Meta, Ref, Resource

# An apply body is parsed as YAML, which refuses these characters raw, or silently turns them into spaces.
_UNSAFE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


async def send(client: Client, change: Change, *, metadata_only: bool = False, dry_run: bool = False) -> Json | None:
    """Returns the object, or None once it is deleted. Raises `Conflict` if a precondition fails."""
    if client.dry_run is DryRun.CLIENT and not dry_run:
        return await _imagined(client, change)
    ref, query = change.ref, {"dryRun": "All"} if dry_run or client.dry_run else {}
    resource = change.resource if isinstance(change, Apply) else await client.discovery.resolve(ref.resource)
    call = partial(client._call, resource=resource, metadata_only=metadata_only, query=query)
    match change:
        case Create():
            return await call("POST", ref._replace(name=""), _addressed(ref, resource, change.body, {}))
        case Update():
            body = _addressed(ref, resource, change.body, _preconditions(change.over))
            return await call("PUT", ref, body, subresource=change.subresource)
        case Patch():
            body = {**change.body, "metadata": change.body.get("metadata", {}) | _preconditions(change.over)}
            merge = "application/merge-patch+json"
            return await call("PATCH", ref, body, subresource=change.subresource, content_type=merge)
        case Apply():
            body = {**change.body, "metadata": change.body["metadata"] | _preconditions(change.over)}
            text = _UNSAFE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", msgspec.json.encode(body).decode())
            query |= {"fieldManager": FIELD_MANAGER, "force": "true", "fieldValidation": "Strict"}
            return await call("PATCH", ref, msgspec.Raw(text), content_type="application/apply-patch+yaml")
    policy = "Orphan" if change.orphan else "Background"
    options: Json = {"preconditions": _preconditions(change.over), "propagationPolicy": policy}
    if query:  # the API server ignores the query of a DELETE that has a body
        options["dryRun"] = ["All"]
    with suppress(NotFound):
        reply = await call("DELETE", ref, options)
        return reply if reply.get("metadata", {}).get("deletionTimestamp") else None
    return None


async def _imagined(client: Client, change: Change) -> Json | None:
    if isinstance(change, Patch):
        return _patched(await client._call("GET", change.ref), change.body)
    return None if isinstance(change, Delete) else change.body


def _patched(body: object, patch: Json) -> Json:
    merged = dict(body) if isinstance(body, dict) else {}
    for key, value in patch.items():
        merged[key] = _patched(merged.get(key), value) if isinstance(value, dict) else value
    return {key: value for key, value in merged.items() if value is not None}


def _addressed(ref: Ref, resource: Resource, body: Json, preconditions: Json) -> Json:
    address = {key: value for key, value in (("name", ref.name), ("namespace", ref.namespace)) if value}
    metadata = {**body.get("metadata", {}), **address, **preconditions}
    return {**body, "apiVersion": resource.api_version, "kind": resource.kind, "metadata": metadata}


def _preconditions(over: Meta) -> Json:
    return {key: value for key, value in (("uid", over.uid), ("resourceVersion", over.resource_version)) if value}
