"""The API server as an install's ServiceAccount sees it. Nothing here uses the operator's own rights."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from hedgerow.authz.rbac import BoundRule
from hedgerow.features.install.health import FIELD_MANAGER
from hedgerow.kube.client import Client
from hedgerow.kube.errors import NotFound
from hedgerow.kube.objects import Json, Ref, Resource
from hedgerow.kube.rbac import PolicyRule
from hedgerow.model.manifests import Item

# An apply body is parsed as YAML, which refuses these characters raw, or silently turns them into spaces.
_UNSAFE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class Account:
    def __init__(self, client: Client, user: str) -> None:
        self.discovery = client.discovery
        self._transport = client.transport
        self._user = user

    async def get(self, ref: Ref, resource: Resource) -> Json | None:
        with suppress(NotFound):
            return await self._call("GET", ref, resource)
        return None

    async def bound_rules(self, namespace: str) -> tuple[BoundRule, ...]:
        """What the server says it may do there. For a confined operator, which can read no ClusterRole."""
        question = {
            "apiVersion": "authorization.k8s.io/v1",
            "kind": "SelfSubjectRulesReview",
            "spec": {"namespace": namespace},
        }
        path = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews"
        reply = await self._transport.request(
            "POST", path, body=msgspec.json.encode(question), as_user=self._user, repeatable=True
        )
        rules = msgspec.json.decode(reply)["status"]["resourceRules"] or ()
        return tuple(BoundRule(namespace, msgspec.convert(rule, PolicyRule)) for rule in rules)

    async def apply(self, item: Item, live: Json | None, dry_run: bool = False) -> Json:
        metadata = {**item.body["metadata"], **({"uid": live["metadata"]["uid"]} if live else {})}
        text = msgspec.json.encode({**item.body, "metadata": metadata}).decode()
        query = {"fieldManager": FIELD_MANAGER, "force": "true", "fieldValidation": "Strict"}
        return await self._call(
            "PATCH",
            item.ref,
            item.resource,
            body=_UNSAFE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode(),
            content_type="application/apply-patch+yaml",
            query={**query, "dryRun": "All"} if dry_run else query,
        )

    async def delete(self, ref: Ref, resource: Resource, live: Json) -> None:
        options = {"preconditions": {"uid": live["metadata"]["uid"]}, "propagationPolicy": "Background"}
        with suppress(NotFound):
            await self._call("DELETE", ref, resource, body=msgspec.json.encode(options))

    async def _call(self, method: str, ref: Ref, resource: Resource, **options: Any) -> Json:
        confidential = ref.resource == "secrets" and method == "PATCH"
        path = resource.url_path(ref.namespace, ref.name)
        reply = await self._transport.request(method, path, as_user=self._user, confidential=confidential, **options)
        return msgspec.json.decode(reply, type=Json)
