"""What each consent needs its author to hold. Admission checks it, and the operator asks again later."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from hedgerow.api.argocd import ArgoProject
from hedgerow.api.install import Approval, ScopedInstall
from hedgerow.api.kind import Kind, Reason
from hedgerow.api.labels import AUTHOR, AUTHOR_GROUPS, INSTALL_FINALIZER, INVENTORY, MAY_APPROVE, RENEWED
from hedgerow.api.presets import proxy_resources
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.api.trust import CLUSTER_TRUST_BUNDLES, GlobalBundle, NamespacedBundle
from hedgerow.authz.access import Author, Authorizer, UserInfo, attest_need, how_to_renew, label_need
from hedgerow.authz.installs import policies_for
from hedgerow.authz.rbac import Permission, on
from hedgerow.authz.review import Review
from hedgerow.authz.workloads import workload_needs
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.decision import Decision, allow, deny, unknown
from hedgerow.model.hierarchy import ancestry, living, outlived
from hedgerow.model.snapshot import AsyncCluster, Cluster

APPROVE = Permission.on("approve", Ref(ScopedInstall.resource))
_LONGEST_GROUPS = 32 << 10  # bytes of JSON; all annotations together may have 256 KiB
_STAMPS = (AUTHOR, AUTHOR_GROUPS, MAY_APPROVE)

Needs = dict[str, list[Permission]]  # by what they are for, which completes "and so may not"


def needs_of(cluster: Cluster, consent: Kind) -> Needs:
    """Besides the right to write the object itself, and the use of its `account_of`."""
    home, settings = consent.metadata.namespace, cluster.settings
    match consent:
        case Export():
            return _export_needs(consent)
        case Import() | ClusterImport():
            # A proxy is inert, and is meant for those who may not create the real thing.
            verbs = ("get",) if consent.spec.resource in proxy_resources(settings) else ("get", "create")
            return {"import them": on(Ref(consent.spec.resource, home), *verbs)} | workload_needs(consent)
        case SubNamespace():
            keys = (key for key in settings.protected_labels if key in consent.spec.labels)
            return {"set or remove that protected label": list(map(label_need, keys))}
        case Handover():
            return _handover_needs(cluster, consent)
        case ArgoProject():
            return {"manage its lists": on(Ref("appprojects.argoproj.io", home, consent.metadata.name), "update")}
        case GlobalBundle() | NamespacedBundle():
            needs = list(dict.fromkeys(_bundle_needs(consent, home or settings.trust.namespace)))
            return {"publish this bundle": needs} | (
                workload_needs(consent) if isinstance(consent, NamespacedBundle) else {}
            )
        case ScopedInstall() if consent.spec.values_from:
            places = (each.place(home)[0] for each in consent.spec.values_from)
            return {"read its values": [need for ref in places for need in on(ref, "get")]}
        case Approval() if consent.spec.decision == "Approve" and _policy_demands(cluster, consent):
            return {"give an approval that an InstallPolicy demands": [APPROVE]}
    return {}


def account_of(cluster: Cluster, consent: Kind) -> str | None:
    """The ServiceAccount of its namespace that the consent puts to use."""
    if isinstance(consent, Approval) and consent.spec.decision == "Approve":
        install = cluster.get(ScopedInstall, consent.metadata.namespace, consent.spec.install)
        return install.spec.service_account_name if install else None
    return consent.spec.service_account_name if isinstance(consent, ScopedInstall) else None


async def require_needs(consent: Kind, review: Review) -> None:
    if account := account_of(review.cluster, consent):
        await review.require_account(consent.metadata.namespace, account)
    for to, needs in needs_of(review.cluster, consent).items():
        await review.require(*needs, to=to)


def recorded_author(meta: Meta) -> UserInfo | None:
    with suppress(KeyError, msgspec.DecodeError):
        return UserInfo(
            meta.annotations[AUTHOR], groups=msgspec.json.decode(meta.annotations[AUTHOR_GROUPS], type=list[str])
        )
    return None


def is_used_up(cluster: Cluster, consent: Kind) -> bool:
    """Whether it can never act again, so that its author no longer matters."""
    if not isinstance(consent, Approval):
        return consent.status.reason in (Reason.SPENT, Reason.MOVED)
    install, spec = cluster.get(ScopedInstall, consent.metadata.namespace, consent.spec.install), consent.spec
    waits = (
        install
        and install.status.plan
        and install.status.plan.digest == spec.plan_digest != install.status.applied_digest
    )
    return spec.decision == "Deny" or not waits


async def still_authorized(
    cluster: AsyncCluster, authorizer: Authorizer, consent: Kind, user: UserInfo | None
) -> Decision:
    """Whether `user` could write this consent now. The message names nothing that is not in the consent."""
    if user is None:
        return unknown("No author is recorded, so none is checked.", "`hedgerow renew` records one.")
    kind, home = type(consent).__name__, consent.metadata.namespace
    author, writes = Author(user, kind, home, cluster, authorizer), on(consent.ref, "create", "update", "patch")
    lost = f"{user.username} may no longer"
    if await authorizer.missing(user, writes) == writes:
        return deny(f"{lost} write this {kind}.", how_to_renew(consent), Reason.SUSPENDED)
    if (account := account_of(cluster, consent)) and not (await author.may_use_account(home, account)).allowed:
        return deny(f"{lost} use the account {account}.", how_to_renew(consent), Reason.SUSPENDED)
    for to, needs in needs_of(cluster, consent).items():
        if not (decision := await author.holds(*needs, to=to)).allowed:
            return deny(decision.message, how_to_renew(consent), Reason.SUSPENDED)
    return allow(message=f"{user.username} holds what this needs.")


async def stamp(written: Kind, review: Review) -> Json:
    """The metadata that records the author. What `kubectl replace` or a saved manifest would undo is put back."""
    meta, old = written.metadata, review.previous.metadata if review.previous else Meta()
    omitted = {
        key: old.annotations[key]
        for key in (*_STAMPS, INVENTORY)
        if key in old.annotations and key not in meta.annotations
    }
    annotations = meta.annotations | omitted
    is_restored = AUTHOR in meta.annotations and await review.is_restore(meta)
    if review.is_authored and not is_restored:
        annotations.pop(AUTHOR_GROUPS, None)
        annotations |= {AUTHOR: review.username, **await _recorded_groups(written, review)}
        if isinstance(written, Approval):  # for policies that are created later
            annotations[MAY_APPROVE] = str(await review.may(APPROVE)).lower()
    elif not is_restored:
        annotations = {key: value for key, value in annotations.items() if key not in _STAMPS}
        annotations |= {key: old.annotations[key] for key in _STAMPS if key in old.annotations}
    if isinstance(written, SubNamespace) and written.spec.ttl and not is_restored:
        annotations[RENEWED] = _start_of_ttl(written, review.previous)
    if INVENTORY in omitted and INSTALL_FINALIZER in old.finalizers and INSTALL_FINALIZER not in meta.finalizers:
        return {"annotations": annotations, "finalizers": [*meta.finalizers, INSTALL_FINALIZER]}
    return {"annotations": annotations}


def _start_of_ttl(written: SubNamespace, previous: SubNamespace | None) -> str:
    """A new ttl counts from now, and so does one whose annotation is set to anything else, such as `now`."""
    recorded = (
        previous.metadata.annotations.get(RENEWED) if previous and previous.spec.ttl == written.spec.ttl else None
    )
    is_unchanged = recorded and written.metadata.annotations.get(RENEWED, "") in ("", recorded)
    return recorded if recorded and is_unchanged else datetime.now(UTC).isoformat().replace("+00:00", "Z")


async def _recorded_groups(written: Kind, review: Review) -> dict[str, str]:
    """Nothing, if a name and groups cannot stand for this author later. A cloud's authorizer may need more."""
    user = review.author.user
    groups = msgspec.json.encode(sorted(user.groups)).decode()
    fits = len(groups) <= _LONGEST_GROUPS
    if fits and any(not key.startswith("authentication.kubernetes.io/") for key in user.extra):
        later = UserInfo(user.username, groups=user.groups)
        fits = (await still_authorized(review.cluster, review.author.authorizer, written, later)).allowed
    if not fits:
        review.warn("your rights cannot be checked again from your name and groups, so AuthorAuthorized stays Unknown")
    return {AUTHOR_GROUPS: groups} if fits else {}


def _export_needs(export: Export) -> Needs:
    spec = export.spec
    source = Ref(spec.resource, export.metadata.namespace, spec.name or "")
    descends = spec.to_descendants and spec.mode == "Copy"
    needs = {"put them into the namespaces below": on(source._replace(name=""), "create")} if descends else {}
    return needs | ({"share it": on(source, "get")} if spec.name else {"share them by selector": on(source, "list")})


def _handover_needs(cluster: Cluster, handover: Handover) -> Needs:
    spec, namespace = handover.spec, living(cluster, handover.spec.namespace)
    needs = {"hand a namespace over": on(Ref(SubNamespace.resource, handover.metadata.namespace), "create")}
    root = living(cluster, (namespace.name, *ancestry(cluster, namespace).names)[-1]) if namespace else None
    if root and outlived(cluster, root):  # nobody is left above it who could agree
        needs["end the limits of a deleted root"] = on(Ref(Namespace.resource), "create")
    # A root has no limits above it, so making one or giving one away takes a right over the Namespace itself.
    if spec.to is None or (namespace and not ancestry(cluster, namespace).names):
        needs["hand over a root" if spec.to else "make it a root"] = on(
            Ref(Namespace.resource, spec.namespace, spec.namespace), "update"
        )
    return needs


def _bundle_needs(bundle: GlobalBundle | NamespacedBundle, home: str) -> Iterator[Permission]:
    for source in bundle.spec.sources:
        if source.objects:
            resource, chosen = source.objects
            yield Permission.on("get" if chosen.name else "list", Ref(resource, home, chosen.name or ""))
        elif name := source.trust_manager_bundle:
            yield Permission.on("get", Ref("configmaps", home, name))
    for resource in bundle.spec.target.objects if bundle.spec.target else ():
        yield Permission.on("create", Ref(resource, bundle.metadata.namespace))
    if isinstance(bundle, GlobalBundle):
        yield from _cluster_trust_bundle_needs(bundle)


def _cluster_trust_bundle_needs(bundle: GlobalBundle) -> Iterator[Permission]:
    for chosen in filter(None, (each.cluster_trust_bundle for each in bundle.spec.sources)):
        yield Permission.on("get" if chosen.name else "list", Ref(CLUSTER_TRUST_BUNDLES, "", chosen.name or ""))
    if target := bundle.spec.target and bundle.spec.target.cluster_trust_bundle:
        yield Permission.on("create", Ref(CLUSTER_TRUST_BUNDLES))
        if target.signer_name:
            yield attest_need(target.signer_name)


def _policy_demands(cluster: Cluster, approval: Approval) -> bool:
    """An Approval that is stamped as holding the verb may satisfy a policy later, whatever the plan says now."""
    install = cluster.get(ScopedInstall, approval.metadata.namespace, approval.spec.install)
    modes = {policy.approval for _, policy in policies_for(cluster, approval.metadata.namespace)}
    claims_verb = approval.metadata.annotations.get(MAY_APPROVE) == "true"
    is_demanded_now = bool(install and install.status.plan and install.status.plan.needs_approve_verb)
    return "Manual" in modes or ("OnEscalation" in modes and claims_verb) or is_demanded_now
