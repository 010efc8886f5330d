"""The permissions that installing some objects needs, and those that it grants."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from hedgerow.api.generate import KINDS
from hedgerow.api.install import Grant, Source, ValuesSource
from hedgerow.api.kind import Kind
from hedgerow.api.labels import GROUP, PROPAGATE_PREFIX, REFLECTOR_PREFIX
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.authz.acts import effects_of
from hedgerow.authz.exports import is_token, token_account
from hedgerow.authz.rbac import (
    IMPERSONATE_ON,
    IMPERSONATED,
    MOST_PERMISSIONS,
    BoundRule,
    Permission,
    TooManyPermissions,
    account_privileges,
    expanded,
    held_by,
    on,
    rules_of,
    uncovered,
)
from hedgerow.kube.objects import Ref, meta_of
from hedgerow.kube.rbac import RBAC, ClusterRole, ClusterRoleBinding, PolicyRule, Role, RoleBinding
from hedgerow.model.desired import fingerprint
from hedgerow.model.manifests import BundleObject
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import invalid
from hedgerow.model.snapshot import Cluster

_MANAGE = ("get", "create", "patch", "delete")  # server-side apply names the object even when it creates it
_EVERYTHING = (PolicyRule(("*",), ("*",), ("*",)), PolicyRule(("*",), urls=("*",)))

_DEEPEST = 16
# Resources whose objects hand out access, or intercept requests, by their whole spec.
_OPEN_ACCESS = (
    f".{GROUP}",
    ".admissionregistration.k8s.io",
    "apiservices.apiregistration.k8s.io",
    "certificatesigningrequests.certificates.k8s.io",
    "referencegrants.gateway.networking.k8s.io",
    "appprojects.argoproj.io",
    "secretexports.secretgen.carvel.dev",
)
_COPIERS = (PROPAGATE_PREFIX, f"{REFLECTOR_PREFIX}reflection-", "replicator.v1.mittwald.de/")
_WRITES = ("create", "update", "patch")
_DANGERS: dict[str, list[tuple[str, str, tuple[str, ...]]]] = {
    "reads Secrets": [("", "secrets", ("get", "list", "watch"))],
    "can raise its own rights": [(RBAC, each, ("escalate", "bind")) for each in ("roles", "clusterroles")],
    "acts as others": [
        ("", "users", ("impersonate",)),
        ("", "groups", ("impersonate",)),
        ("", "serviceaccounts", ("impersonate",)),
        ("", "serviceaccounts/token", ("create",)),
        *(
            ("authentication.k8s.io", resource.partition(".")[0], (f"impersonate:{mode}",))
            for mode, resources in IMPERSONATED.items()
            for resource in resources
        ),
    ],
    "runs Pods, as any account there": [
        ("", "pods", _WRITES),
        ("", "pods/exec", ("create", "get")),
        *(("apps", each, _WRITES) for each in ("deployments", "statefulsets", "daemonsets", "replicasets")),
        *(("batch", each, _WRITES) for each in ("jobs", "cronjobs")),
    ],
    "reaches into nodes": [("", "nodes/proxy", ("get", "create")), ("", "persistentvolumes", _WRITES)],
    "intercepts requests": [
        ("admissionregistration.k8s.io", f"{each}webhookconfigurations", _WRITES) for each in ("mutating", "validating")
    ],
}


class Existing(NamedTuple):
    """The cluster as an install's plan may describe it.

    Whoever can read the install reads its plan, so the plan names nothing outside `home` that is not in the bundle
    or among the account's own rules.
    """

    cluster: Cluster = MemorySnapshot(Settings())
    home: str = ""
    account_rules: Sequence[BoundRule] = ()

    def may_show(self, role: Ref, permissions: Sequence[Permission]) -> bool:
        return (role.resource == Role.resource and role.namespace == self.home) or not uncovered(
            permissions, self.account_rules
        )

    def gained_through(self, namespace: str, account: str) -> list[Permission]:
        """What running as that ServiceAccount gives. `impersonate` stands for all that cannot be shown."""
        acts_as = on(Ref("serviceaccounts", namespace, account), "impersonate")
        if self.home and namespace != self.home:
            return acts_as
        privileges = account_privileges(self.cluster, namespace, account)
        local = [privilege for privilege in privileges if privilege.namespace == namespace]
        return local if len(local) == len(privileges) else local + acts_as


class NeededRule(NamedTuple):
    least: Sequence[Permission]
    instead: Sequence[Permission] = ()  # an alternative: holding all of these is enough too


def to_read(source: Source, namespace: str, values: Sequence[ValuesSource] = ()) -> list[Permission]:
    refs = [Ref("configmaps", namespace, each.name) for each in source.config_maps]
    refs += [Ref("secrets", namespace, source.secret_ref.name)] if source.secret_ref else []
    refs += [value.place(namespace)[0] for value in values]
    return [each for ref in refs for each in on(ref, "get")]


def analyse(items: Sequence[BundleObject], existing: Existing) -> tuple[list[NeededRule], list[Permission]]:
    """What the account needs, and what is granted."""
    needs = [NeededRule([each for item in items for each in on(item.ref, *_MANAGE[: 3 if item.role == "crd" else 4])])]
    granted: list[Permission] = []
    roles = {item.ref: _rules(item) for item in items if item.ref.resource in (Role.resource, ClusterRole.resource)}
    for item in items:
        ref = item.ref
        if ref in roles:
            held, escalate = expanded(BoundRule(ref.namespace, rule) for rule in roles[ref]), on(ref, "escalate")
            needs.append(NeededRule(escalate) if roles[ref] is _EVERYTHING else NeededRule(held, escalate))
            if any("aggregate" in key for key in item.body["metadata"].get("labels", ())):  # it joins other roles
                granted += held
        elif ref.resource in (RoleBinding.resource, ClusterRoleBinding.resource):
            role = _converted(item, RoleBinding).role_ref
            cluster_role = Ref(ClusterRole.resource, "", role.name)
            at = cluster_role if role.kind == "ClusterRole" else Ref(Role.resource, ref.namespace, role.name)
            rules = roles[at] if at in roles else rules_of(existing.cluster, role, ref.namespace)
            held = expanded(BoundRule(ref.namespace, rule) for rule in rules or ())
            bind = on(at._replace(namespace=ref.namespace), "bind")
            needs.append(NeededRule(held, bind) if at in roles else NeededRule(bind, held))
            # A role that is not there yet could become anything.
            granted += held if at in roles or (rules is not None and existing.may_show(at, held)) else bind
        elif consent := _consent(item):
            needs.append(NeededRule(_author_needs(existing.cluster, consent)))
        for account in sorted({*_accounts_in(item.body), *_token_accounts(item)}):
            granted += existing.gained_through(ref.namespace, account)
        if len(granted) + sum(len(need.least) for need in needs) > 4 * MOST_PERMISSIONS:
            raise TooManyPermissions
    return needs, list(dict.fromkeys(granted))


def recipients(items: Iterable[BundleObject]) -> list[str]:
    """One line for each piece of access that the bundle hands out. A line that is new is an escalation."""
    return sorted({line for item in items for line in _handed_out(item)})


def _handed_out(item: BundleObject) -> Iterator[str]:
    ref, annotations = item.ref, item.body["metadata"].get("annotations", {})
    if ref.resource in (RoleBinding.resource, ClusterRoleBinding.resource):
        binding = _converted(item, RoleBinding)
        where = f"in {ref.namespace}" if ref.namespace else "cluster-wide"
        for subject in binding.subjects or ():
            home = f"{subject.namespace or ref.namespace}/" if subject.kind == "ServiceAccount" else ""
            yield f"{subject.kind} {home}{subject.name} gets {binding.role_ref.kind} {binding.role_ref.name} {where}"
    elif isinstance(export := _consent(item), Export):
        yield from _exported(export)
    elif ref.resource.endswith(_OPEN_ACCESS):
        content = {key: value for key, value in item.body.items() if key != "metadata"}
        yield f"{ref} gives what its spec says (#{fingerprint(content)})"
    yield from (f"{ref} holds a token of the ServiceAccount {account}" for account in _token_accounts(item))
    for key in (
        annotation
        for annotation in annotations
        if annotation.startswith(_COPIERS) and annotation != f"{PROPAGATE_PREFIX}none"
    ):
        value = annotations[key]
        yield f"{ref} is copied to other namespaces, by {key}: {value[:200]} (#{fingerprint(value)})"


def _exported(export: Export) -> Iterator[str]:
    """A line for each receiver, so that dropping one needs no approval."""
    spec, to = export.spec, export.spec.to
    what = Ref(spec.resource, export.metadata.namespace, spec.name or "(by selector)")
    receivers = [*to.names, *(f"the subtree of {each}" for each in to.subtree_of)]
    receivers += ["every namespace"] * to.all + ["its descendants"] * spec.to_descendants
    receivers += [f"the namespaces of its selector (#{fingerprint(to.selector)})"] if to.selector else []
    rest = replace(spec, to=replace(to, names=(), subtree_of=(), all=False, selector=None), to_descendants=False)
    yield from (
        f"{receiver} gets {what} by Export {export.metadata.name} (#{fingerprint(rest)})" for receiver in receivers
    )


def _consent(item: BundleObject) -> Kind | None:
    kind = next((each for each in KINDS if each.resource == item.ref.resource and each.is_consent), None)
    return _converted(item, kind) if kind else None


def _author_needs(cluster: Cluster, consent: Kind) -> list[Permission]:
    """The account is the author of the bundle's consents, and admission checks it like any other."""
    if isinstance(consent, Handover | SubNamespace):  # what they do to the tree as it is, only admission may tell
        cluster = MemorySnapshot(cluster.settings)
    return [need for effect in effects_of(cluster, consent, consent) for need in effect.needs]


def _token_accounts(item: BundleObject) -> list[str]:
    meta = meta_of(item.body)
    return [token_account(meta)] if is_token(item.ref, meta, item.body) else []


def _converted(item: BundleObject, model: Any) -> Any:
    try:
        return msgspec.convert(item.body, model)
    except msgspec.ValidationError as error:
        raise invalid(f"{item.ref}: {error}.") from None


def _rules(item: BundleObject) -> Sequence[PolicyRule]:
    """Kubernetes treats an aggregated role as able to become anything."""
    return _EVERYTHING if item.body.get("aggregationRule") else _converted(item, Role).rules or ()


def _accounts_in(value: Any, depth: int = 0) -> Iterator[str]:
    """The ServiceAccounts that Pod specs, and other operators' objects, name anywhere in the value."""
    if isinstance(value, list) and depth < _DEEPEST:
        for each in value:
            yield from _accounts_in(each, depth + 1)
    elif isinstance(value, dict) and depth < _DEEPEST:
        if isinstance(value.get("containers"), list) or isinstance(value.get("serviceAccountName"), str):
            yield str(value.get("serviceAccountName") or value.get("serviceAccount") or "default")
        for each in value.values():
            yield from _accounts_in(each, depth + 1)


def danger(grant: Grant) -> str:
    """Why a rule deserves a second look; empty if it does not."""
    if grant.resource == "*":
        return "covers every resource" + ("" if grant.group == "*" else " of its group")
    held = held_by(grant)
    for why, things in _DANGERS.items():
        names = grant.names[:1] or ("",)
        if any(
            held.covers(Permission(verb, group, resource, names[0], grant.namespace))
            for group, resource, verbs in things
            for verb in verbs
        ):
            return why
    return "acts as others" if any(verb.startswith(IMPERSONATE_ON) for verb in grant.verbs) else ""
