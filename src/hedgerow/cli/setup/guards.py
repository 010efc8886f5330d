"""Tries each admission policy with a dry run that it must refuse."""

import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from hedgerow.api.install import ScopedInstall
from hedgerow.api.labels import INVENTORY, MANAGED, PARENT, RENEWED
from hedgerow.api.network import NetworkPolicy
from hedgerow.api.presets import proxy_resources
from hedgerow.api.quota import TreeQuota
from hedgerow.api.tree import SubNamespace
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES
from hedgerow.authz.isolation import is_guarded
from hedgerow.authz.rbac import account_user
from hedgerow.cli.setup.checks import Check
from hedgerow.cli.setup.installation import NAME, Installation
from hedgerow.cli.setup.webhook import PROBE, REINSTALL
from hedgerow.features.registry import handlers_of, wirings_of
from hedgerow.kube.certificates import issue
from hedgerow.kube.changes import Change, Create, Delete, Patch
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError, NotFound, NotServed
from hedgerow.kube.lease import LEASES
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, ResourceQuota, meta_of
from hedgerow.kube.rbac import RBAC, Role
from hedgerow.kube.writes import send
from hedgerow.webhook.certificate import SECRET_NAME

_POLICIES = "validatingadmissionpolicies.admissionregistration.k8s.io"
_BINDINGS = "validatingadmissionpolicybindings.admissionregistration.k8s.io"
_ALWAYS = ("namespace-labels", "operator-copies", "operator-others", "operator-namespaces", "authors", "installs")
_BY_SELECTORS = f"{NAME}-operator-below-excluded"
# Every cluster has this account. It may patch anything, but unlike an admin holds none of Hedgerow's own verbs.
_WRITER = "system:serviceaccount:kube-system:generic-garbage-collector"
_ADMINS = "system:masters"  # so that RBAC does not answer before the policy


class _Probe(NamedTuple):
    client: Client
    change: Change


async def guard_checks(client: Client, found: Installation) -> AsyncIterator[Check]:
    of_features = (name for feature in wirings_of(found.settings) for name in feature.policies)
    probes = _Probes(client, found)
    for name in dict.fromkeys((*(f"{NAME}-{each}" for each in _ALWAYS), *of_features)):
        yield await _check(client, found, name, probes)


async def _check(client: Client, found: Installation, name: str, probes: "_Probes") -> Check:
    label = f"guard/{name}"
    policy, binding = [await client.get(Ref(each, "", name)) for each in (_POLICIES, _BINDINGS)]
    if policy is None or binding is None:
        return Check(label, "failed", f"The {'binding' if policy else 'admission policy'} is missing.", REINSTALL)
    if "Deny" not in binding["spec"]["validationActions"]:
        if found.settings.observe_only:
            return Check(label, "warning", "It only warns, as observeOnly is set.", "Unset observeOnly to enforce it.")
        return Check(label, "failed", "Its binding does not deny.", REINSTALL)
    is_narrowed = binding["spec"].get("matchResources") and name != _BY_SELECTORS
    if policy["spec"]["matchConstraints"].get("namespaceSelector") or is_narrowed:
        return Check(
            label, "failed", "Something has narrowed it to some namespaces or objects.", "Remove that selector."
        )
    if (probe := await probes.of(name)) is None:
        return Check(label, "skipped", "It is installed, and there is nothing to try it on.")
    try:
        await send(probe.client, probe.change, dry_run=True, metadata_only=True)
    except ApiError as error:
        refuser = re.search(r"ValidatingAdmissionPolicy '([^']+)'", str(error))
        if refuser and refuser[1] == name:
            return Check(label, "ok", "It refuses.")
        if refuser and refuser[1].startswith(f"{NAME}-"):
            return Check(label, "ok", f"Its dry run is refused, by {refuser[1]} first.")
        fix = "Run this as a cluster admin, who may impersonate." if "impersonate" in str(error) else "Mend that first."
        return Check(label, "failed", f"Its dry run did not get as far: {error}", fix)
    return Check(
        label,
        "failed",
        "A dry run that it must refuse was admitted.",
        f"If it is not brand new, it was edited. {REINSTALL}",
    )


class _Probes:
    def __init__(self, client: Client, found: Installation) -> None:
        self._client = client
        self._found = found
        self._writer = client.impersonating(_WRITER)
        self._operator = client.impersonating(found.user, _ADMINS)

    async def of(self, policy: str) -> _Probe | None:
        name = policy.removeprefix(f"{NAME}-")
        return self._needing_no_object().get(name) or await self._on_an_object(name)

    def _needing_no_object(self) -> dict[str, _Probe]:
        home, operator = self._found.namespace, self._operator
        deputy = self._client.impersonating(account_user(home, PROBE), _ADMINS)
        spec = {"serviceAccountName": PROBE, "source": {"configMaps": [{"name": PROBE}]}}
        install = Create(
            Ref(ScopedInstall.resource, home, PROBE), {**_with("annotations", {INVENTORY: "{}"}), "spec": spec}
        )
        relabelling = Patch(Ref(Namespace.resource, "", home), _with("labels", {PARENT: PROBE}), Meta())
        role = Create(Ref(Role.resource, "default", PROBE), _with("labels", {MANAGED: "tree"}))
        more = {"spec": {"replicas": self._found.deployment["spec"]["replicas"] + 1}}
        scaling = Patch(Ref("deployments.apps", home, NAME), more, Meta())
        account = Ref("serviceaccounts", home, NAME)
        address = {"spec": {"ports": [{"port": 1}], "externalIPs": ["192.0.2.1"]}}
        of_trees = {"cluster-exports": _Probe(deputy, Create(Ref("services", "default", PROBE), address))}
        return (of_trees if self._found.settings.tree.enabled and self._found.settings.serves("default") else {}) | {
            "namespace-labels": _Probe(self._writer, relabelling),
            "installs": _Probe(deputy, install),
            "tree-quotas": _Probe(
                deputy, Create(Ref(TreeQuota.resource, home, PROBE), {"spec": {"hard": {"pods": 1}}})
            ),
            "operator-copies": _Probe(operator, Create(Ref("configmaps", home, PROBE), {})),
            "operator-others": _Probe(operator, Create(Ref(LEASES, home, PROBE), {})),
            "operator-namespaces": _Probe(operator, Create(Ref(Namespace.resource, "", PROBE), {})),
            "operator-rbac": _Probe(operator, role),
            "operator-argocd": _Probe(operator, scaling),
            "operator-workloads": _Probe(operator, scaling),
            "operator-accounts": _Probe(operator, Patch(account, {"automountServiceAccountToken": False}, Meta())),
            "operator-pull-secrets": _Probe(
                operator, Patch(account, {"imagePullSecrets": [{"name": SECRET_NAME}]}, Meta())
            ),
        }

    async def _on_an_object(self, name: str) -> _Probe | None:
        settings, marked = self._found.settings, _with("labels", {MANAGED: PROBE})
        features, proxies = list(wirings_of(settings)), proxy_resources(settings)
        if name == "copies":
            copied = {
                resource for feature in features for planner in feature.planners for resource in planner.resources
            }
            # RBAC's own check would refuse a change to a Role or a binding first.
            usable = sorted(
                each for each in copied.difference(proxies, [CLUSTER_TRUST_BUNDLES]) if not each.endswith(RBAC)
            )
            return await self._patch(self._writer, usable, marked)
        if name == "budgets" and (ref := await self._any([ResourceQuota.resource])):
            return _Probe(self._operator, Patch(ref, {"status": {"used": {"count/doctors": "1"}}}, Meta(), "status"))
        if name == "isolation" and (
            ref := await self._any([NetworkPolicy.resource], lambda body: is_guarded(meta_of(body)))
        ):
            return _Probe(self._writer, Delete(ref, Meta()))
        if name == "operator-trust":
            return await self._foreign_cluster_trust_bundle()
        if name == "stand-ins":
            return await self._patch(self._writer, proxies, marked)
        if name == "authors":
            consents = (handler.resource for handler in handlers_of(features) if handler.is_consent)
            return await self._patch(self._operator, consents, _with("annotations", {RENEWED: PROBE}))
        ref = (
            await self._any([SubNamespace.resource], _has_children_to_lose) if name == "subnamespace-deletion" else None
        )
        return ref and _Probe(self._client, Delete(ref, Meta()))

    async def _foreign_cluster_trust_bundle(self) -> _Probe | None:
        with suppress(NotServed):
            await self._client.discovery.resolve(CLUSTER_TRUST_BUNDLES)
            spec = {"trustBundle": issue(PROBE, timedelta(days=1)).certificate.decode()}
            return _Probe(self._operator, Create(Ref(CLUSTER_TRUST_BUNDLES, "", PROBE), {"spec": spec}))
        return None

    async def _patch(self, client: Client, resources: Iterable[str], body: Json) -> _Probe | None:
        ref = await self._any(resources)
        return ref and _Probe(client, Patch(ref, body, Meta()))

    async def _any(self, resources: Iterable[str], fits: Callable[[Json], object] | None = None) -> Ref | None:
        for resource in resources:
            with suppress(NotServed, NotFound):
                async for body in self._client.items(Ref(resource), metadata_only=fits is None):
                    if not (meta := meta_of(body)).deletion_timestamp and (fits is None or fits(body)):
                        return Ref(resource, meta.namespace, meta.name)
        return None


def _with(field: str, value: object) -> Json:
    return {"metadata": {field: value}}


def _has_children_to_lose(subnamespace: Json) -> bool:
    return bool(subnamespace["status"].get("children")) and not subnamespace["spec"].get("cascade")
