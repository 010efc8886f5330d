"""Each tenant's tree: a root that holds its limits, a home that holds its RoleBindings, and its namespaces below.

A RoleBinding also grants access where it lives, so the limits live one level above all that the tenant can reach.
Both namespaces are new: an existing one would pass its own RoleBindings down to the others.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from hedgerow.analysis.convert.capsule.objects import TENANT_LABEL, CapsuleObject, Tenant, owning_tenant
from hedgerow.analysis.convert.result import Conversion
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.labels import NAMESPACE_NAME, PARENT
from hedgerow.api.paths import found_at, steps_of
from hedgerow.api.selectors import Selector
from hedgerow.api.tree import Handover, SubNamespace
from hedgerow.features.trace import namespace_meta
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.hierarchy import parent_label
from hedgerow.model.memory import MemorySnapshot

_LISTED = (steps_of("status.namespaces[*]"), steps_of("status.spaces[*].name"))


@dataclass
class TenantTree:
    tenant: CapsuleObject[Tenant]
    root: str
    home: str
    members: list[Meta]
    unread: dict[str, Collection[str] | None]  # by member: the labels that files do not show; None is all of them
    is_complete: bool = True  # if not, a new namespace would escape something that only Capsule enforces

    @property
    def name(self) -> str:
        return self.tenant.ref.name

    @property
    def labels(self) -> dict[str, str]:
        """Capsule labels each Tenant with its name, which a file does not show."""
        return {**self.tenant.meta.labels, NAMESPACE_NAME: self.name}

    def selected(self, selector: Selector) -> list[str]:
        return [
            member.name
            for member in self.members
            if selector.matches({**member.labels, TENANT_LABEL: self.name, NAMESPACE_NAME: member.name})
        ]

    def why_undecided(self, selector: Selector) -> str | None:
        """A label that was not read is not absent, or a selector that excludes by it would match."""
        keys = selector.keys - {TENANT_LABEL, NAMESPACE_NAME}
        for member in self.members:
            hidden = self.unread.get(member.name, ())
            if undecided := sorted(keys if hidden is None else keys.intersection(hidden)):
                return (
                    f"selects on {undecided[0]}, which the files do not show for {member.name}. "
                    "Convert from the cluster."
                )
        return None

    def rendered(self, template: str) -> str | None:
        """None if it depends on more than the tenant's name."""
        text = re.sub(r"\{\{\s*tenant\.name\s*\}\}", self.name, template)
        return None if "{{" in text else text

    def fail(self, result: Conversion, text: str, about: Ref | None = None) -> None:
        self.is_complete = False
        result.fail(about or self.tenant.ref, text)


def trees_of(result: Conversion, tenants: Sequence[CapsuleObject[Tenant]]) -> list[TenantTree]:
    snapshot, owners, trees = result.snapshot, _owners(result, tenants), list[TenantTree]()
    planned: set[str] = set()
    owned: dict[str, list[str]] = {}
    for namespace, owner in sorted(owners.items()):
        owned.setdefault(owner, []).append(namespace)
    for tenant in tenants:
        name, about = tenant.ref.name, tenant.ref
        root, home = f"{name}-limits", f"{name}-home" if name in owners else name
        members = [namespace_meta(snapshot, namespace) for namespace in owned.get(name, ())]
        tree = TenantTree(
            tenant, root, home, members, _unread(snapshot, tenant.spec, members), is_complete=not tenant.unhandled
        )
        taken = [each for each in (root, home) if each in planned or each in owners or _exists(snapshot, each)]
        if not (is_namespace_name(root) and is_namespace_name(home)):
            result.fail(about, f"{root} is no namespace's name. Build its tree by hand.")
        elif taken and not _was_converted(snapshot, tree, planned | set(owners)):
            result.fail(about, f"its tree needs the name {taken[0]}, which is taken. Build its tree by hand.")
        elif result.takes_part(about, root, home):
            tree.members = [member for member in members if _may_join(result, tree, member)]
            planned |= {root, home}
            trees.append(tree)
            if not snapshot.stored and not taken:
                result.note(about, f"check that the cluster has no namespace {root} or {home}: the tenant gets both.")
    return trees


def _unread(snapshot: MemorySnapshot, tenant: Tenant, members: Sequence[Meta]) -> dict[str, Collection[str] | None]:
    """In a cluster, Capsule has put the tenant's labels on its namespaces. In files it has not."""
    options = tenant.namespace_options
    added = {key for each in (options.additional_metadata, *options.additional_metadata_list) for key in each.labels}
    return {
        member.name: added if snapshot.get(Namespace, "", member.name) else None
        for member in members
        if not snapshot.stored
    }


def _owners(result: Conversion, tenants: Sequence[CapsuleObject[Tenant]]) -> dict[str, str]:
    """The tenant of each namespace. A label alone does not count, as Capsule does not count it."""
    snapshot, known = result.snapshot, {tenant.ref.name for tenant in tenants}
    owners = {
        str(name): tenant.ref.name
        for tenant in tenants
        for steps in _LISTED
        for _, name in found_at(tenant.body, steps)
        if not snapshot.stored and is_namespace_name(str(name))  # in a cluster, the ownerReferences are more recent
    }
    for ref, body in snapshot.everything(Namespace.resource):
        meta, owner = namespace_meta(snapshot, ref.name), owning_tenant(body)
        if owner:
            owners[ref.name] = owner
        if owner and owner not in known:
            result.fail(ref, f"its Tenant {owner} was not read. Convert the two together.")
        elif TENANT_LABEL in meta.labels and ref.name not in owners and PARENT not in meta.labels:
            result.fail(ref, "it has a tenant's label, but no Tenant owns it. If it belongs to one, move it by hand.")
    return owners


def _exists(snapshot: MemorySnapshot, name: str) -> bool:
    return name == "default" or snapshot.raw(Ref(Namespace.resource, "", name)) is not None


def _is_below(snapshot: MemorySnapshot, child: str, parent: str) -> bool:
    """Already, or by the consent of both."""
    if present := namespace_meta(snapshot, child).labels.get(PARENT):
        return present == parent
    handover = snapshot.get(Handover, child, child)
    return bool(handover and handover.spec.to == parent and snapshot.get(SubNamespace, parent, child))


def _was_converted(snapshot: MemorySnapshot, tree: TenantTree, others: Collection[str]) -> bool:
    """Whether the root and home come from an earlier run. Nobody outside the tenant can make it look so."""
    return (
        not (tree.root in others or tree.home in others or PARENT in namespace_meta(snapshot, tree.root).labels)
        and _is_below(snapshot, tree.home, tree.root)
        and any(_is_below(snapshot, member.name, tree.home) for member in tree.members)
    )


def _may_join(result: Conversion, tree: TenantTree, member: Meta) -> bool:
    about = Ref(Namespace.resource, "", member.name)
    if (parent := member.labels.get(PARENT, tree.home)) != tree.home:
        result.fail(about, f"it is below {parent} already. Move it with `hedgerow ns move --to {tree.home}`.")
        return False
    children = () if PARENT in member.labels else result.snapshot.find(Namespace, parent_label, member.name)
    if child := min((each.metadata.name for each in children), default=None):
        result.fail(about, f"{child} is below it, and would get what the tenant gets. Move {child} out of it first.")
        return False
    return not member.deletion_timestamp and result.takes_part(about, member.name)


def adopt(result: Conversion, tree: TenantTree) -> None:
    """Call it last, when it is known whether the tree is complete."""
    about, settings, count = tree.tenant.ref, result.settings.tree, len(tree.members)
    most = tree.tenant.spec.namespace_options.quota
    if not tree.is_complete:
        most = count
        where = f"maxNamespaces of the SubNamespace {tree.home} in {tree.root}"
        result.note(about, f"it can have no new namespace. Replace what was not translated, then raise {where}.")
    elif most is not None and most < count:
        result.note(
            about, f"it has {count} namespaces and a quota of {most}. Lower maxNamespaces once all have joined."
        )
        most = count
    if not settings.who_may_start.all and tree.root not in settings.roots.names:
        result.note(about, f"make sure that the chart's tree.roots includes {tree.root}.")
    if settings.max_depth < 2:
        result.note(about, "raise the chart's tree.maxDepth to 2.")
    _join(result, about, tree.home, tree.root, {"maxNamespaces": most})
    for member in tree.members:
        _join(result, about, member.name, tree.home, {})


def _join(result: Conversion, about: Ref, child: str, parent: str, spec: Json) -> None:
    has_joined = namespace_meta(result.snapshot, child).labels.get(PARENT) == parent
    if not has_joined and result.add(
        about, SubNamespace, parent, child, {**spec, "adoptOnly": True, "keepAccess": True}
    ):
        result.add(about, Handover, child, child, {"namespace": child, "to": parent})
