"""Which copies a child inherits, and in what order: limits, then Roles, then bindings."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import count

from msgspec.structs import replace

from hedgerow.api.kind import Reason
from hedgerow.api.settings import Settings
from hedgerow.authz.arrivals import has_arrived
from hedgerow.authz.inheritance import ROLE_BINDINGS, ROLES, is_limit, labels_down_to, propagates_to
from hedgerow.authz.namespaces import is_below
from hedgerow.authz.tree import may_inherit_role
from hedgerow.authz.withdrawals import may_lift_limit, may_withdraw
from hedgerow.features.tree.budgets import budget_objects, is_in_force
from hedgerow.features.tree.inherited import FEATURE, Inherited, inherited_from
from hedgerow.features.tree.namespaces import is_being_restored, plan_namespace
from hedgerow.kube.objects import Meta, Namespace, Ref, ResourceQuota
from hedgerow.kube.rbac import Role
from hedgerow.model.adoption import marked_origin
from hedgerow.model.decision import UNDECIDED, Decision
from hedgerow.model.desired import DesiredObject, Origin, fingerprint
from hedgerow.model.hierarchy import Ancestry, ancestry, is_arriving, living, outlived, subnamespace_of
from hedgerow.model.problem import PLACED, Outcome
from hedgerow.model.snapshot import Cluster, Snapshot

_LONGEST_STEM = 240


def plan(view: Snapshot, namespace: Namespace) -> list[DesiredObject]:
    here = namespace.metadata
    line = ancestry(view, here)
    child = _Child(view, here, line)
    if not line.names and not here.deletion_timestamp:
        return [*child.budgets, *child.outlived_limits()]
    if not line.whole:
        return list(child.left_alone(frozen=True))
    objects = [*(child.inherited() if line.names else ()), *child.outlived_limits()]
    if here.deletion_timestamp or is_being_restored(view, here, line.names):
        planned = {desired.target for desired in objects if desired.origin}
        objects += (desired for desired in child.left_alone(frozen=False) if desired.target not in planned)
    return objects


def copied_resources(settings: Settings) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*settings.tree.inherit, *[ResourceQuota.resource] * settings.tree.quotas)))


def limits_are_enforced(view: Snapshot, name: str) -> bool:
    namespace = view.get(Namespace, "", name)
    line = ancestry(view, namespace.metadata) if namespace else None
    if namespace is None or line is None or not line.whole:
        return False
    child = _Child(view, namespace.metadata, line)
    return child.is_bounded_by(child.limits())


def may_withdraw_inherited(view: Cluster, copy: Ref) -> Decision:
    return may_lift_limit(view, copy) if is_limit(copy.resource) else may_withdraw(view, copy)


def _labels_are_current(view: Snapshot, name: str) -> bool:
    patch = view.derive(plan_namespace, name).patch
    return not (patch and "labels" in patch)


class _Child:
    def __init__(self, view: Snapshot, here: Meta, line: Ancestry) -> None:
        self._view = view
        self._here = here
        self._line = line
        self._consents = (subnamespace_of(here.name, line),) if line.names else ()
        self._because = is_below(view, here.name, line.names[0]) if line.names else UNDECIDED
        self._resources = view.settings.tree.inherit
        self._outlived = outlived(view, here)
        self._is_arriving = is_arriving(view, here)
        self._present_by_resource: dict[str, dict[str, Origin | None]] = {}
        self._due_by_resource: dict[str, list[Inherited]] = {}

    def limits(self) -> Iterator[DesiredObject]:
        return (desired for resource in self._resources if is_limit(resource) for desired in self._limits(resource))

    def is_bounded_by(self, limits: Iterable[DesiredObject]) -> bool:
        is_counted = all(is_in_force(self._view, budget) for budget in self.budgets)
        return (
            is_counted
            and not self._is_arriving
            and all(map(self._is_in_force, limits))
            and self._view.derive(_labels_are_current, self._here.name)
        )

    @cached_property
    def budgets(self) -> list[DesiredObject]:
        is_waiting = is_being_restored(self._view, self._here, self._line.names)  # its TreeQuotas may be, too
        present = self._present(ResourceQuota.resource) if is_waiting and self._view.settings.tree.quotas else {}
        objects = budget_objects(self._view, self._here, self._consents)
        return [each for each in objects if each.target.name not in present]

    def outlived_limits(self) -> Iterator[DesiredObject]:
        """The limits from a deleted ancestor stay as they last were."""
        for resource in filter(is_limit, self._resources if self._outlived else ()):
            for name, held in self._present(resource).items():
                if held and held.feature == FEATURE and held.namespace in self._outlived:
                    yield DesiredObject(Ref(resource, self._here.name, name), self._consents, held, problem=PLACED)

    def inherited(self) -> list[DesiredObject]:
        limits = list(self.limits())
        others = [
            desired for resource in self._resources if not is_limit(resource) for desired in self._others(resource)
        ]
        if self.is_bounded_by(limits):
            return [*self.budgets, *limits, *others]
        # The report keeps the SubNamespace from being Ready even if there is no access to hold back.
        waiting = Outcome(Reason.WAITING, "The inherited restrictions are not in force yet; access follows them.")
        unaffected = [desired for desired in others if not desired.opens_access or self._is_there(desired)]
        if self._is_arriving:  # any binding may still be the giver's, and they must see nothing new
            waiting = has_arrived(self._view, self._here).outcome
            unaffected = [held for held in others if held.target.resource != ROLE_BINDINGS and self._is_there(held)]
        report = DesiredObject(Ref(Namespace.resource, self._here.name), self._consents, problem=waiting)
        return [*self.budgets, *limits, *unaffected, report]

    def left_alone(self, frozen: bool) -> Iterator[DesiredObject]:
        """Keeps copies whose source may be missing only because a restore or a deletion is in progress."""
        waiting = Outcome(Reason.WAITING, "Kept as it is while its source or one of the ancestors is missing.")
        for resource in copied_resources(self._view.settings):
            for name, held in self._present(resource).items():
                if held and held.feature == FEATURE and (frozen or self._source_may_be_away(held)):
                    yield DesiredObject(Ref(resource, self._here.name, name), self._consents, held, problem=waiting)

    def _source_may_be_away(self, held: Origin) -> bool:
        if self._here.deletion_timestamp:
            return living(self._view, held.namespace) is None
        return held.namespace in (self._here.name, *self._line.names)

    def _present(self, resource: str) -> dict[str, Origin | None]:
        """Read only where it matters, as the plan is then made again for each object that appears."""
        if resource not in self._present_by_resource:
            metas = self._view.metas(resource, self._here.name)
            self._present_by_resource[resource] = {meta.name: Origin.of(meta) for meta in metas}
        return self._present_by_resource[resource]

    def _due(self, resource: str) -> list[Inherited]:
        """From the root down: the higher ancestor has the first choice of a name."""
        if resource not in self._due_by_resource:
            ancestors = reversed(self._line.names)
            self._due_by_resource[resource] = [each for name in ancestors for each in self._due_from(name, resource)]
        return self._due_by_resource[resource]

    def _due_from(self, ancestor: str, resource: str) -> list[Inherited]:
        passed = self._view.derive(inherited_from, ancestor, resource)
        if not passed.objects:
            return []
        origins = dict.fromkeys(self._present(resource).values()) if passed.unread else ()
        copied = (
            origin.source for origin in origins if origin and (origin.feature, origin.namespace) == (FEATURE, ancestor)
        )
        held_back = (passed.held_back(self._view, Ref(resource, *path.split("/", 1))) for path in copied)
        line = cache(lambda: labels_down_to(self._view, self._here, ancestor))
        offered = (*passed.objects, *filter(None, held_back))
        return [each for each in offered if propagates_to(each.reach, line, is_limit=is_limit(resource))]

    @cached_property
    def _due_roles(self) -> set[str]:
        return {each.source.path for each in self._due(ROLES)}

    def _desired(self, inherited: Inherited, name: str) -> DesiredObject:
        target = Ref(inherited.source.resource, self._here.name, name)
        return DesiredObject(
            target, self._consents, inherited.origin, inherited.content, inherited.problem, self._because
        )

    def _report(self, inherited: Inherited, problem: Outcome) -> DesiredObject:
        target = Ref(inherited.source.resource, self._here.name, inherited.source.name)
        return DesiredObject(target, self._consents, problem=problem)

    def _held_back(self, inherited: Inherited, fault: Outcome) -> DesiredObject:
        """It is copied nowhere, so only a SubNamespace in its own namespace may name it."""
        home = inherited.source.namespace
        if home == self._line.names[0]:
            return self._report(inherited, fault)
        message = f"An object in {home} has a faulty propagation annotation. The SubNamespaces in {home} name it."
        unnamed = inherited._replace(source=inherited.source._replace(name="(unnamed)"))
        return self._report(unnamed, Outcome(fault.reason, message))

    def _limits(self, resource: str) -> Iterator[DesiredObject]:
        """Limits add up, so one whose name is taken is renamed. The old copy stays until the new one is enforced."""
        if not (due := self._due(resource)):
            return
        present, taken = self._present(resource), set()
        # Copies from a former ancestor are about to go, and leave their names free.
        staying = {
            name: held
            for name, held in present.items()
            if not (
                held
                and held.feature == FEATURE
                and held.namespace not in (*self._line.names, *self._outlived, self._here.name)
            )
        }
        names_by_origin: dict[Origin | None, list[str]] = {}
        for name, held in present.items():
            names_by_origin.setdefault(held, []).append(name)
        for inherited in due:
            ours = inherited.origin
            name = next(
                each
                for each in _names(inherited)
                if each not in taken and (staying.get(each, ours) == ours or self._can_adopt(inherited, each))
            )
            taken.add(name)
            desired = self._desired(inherited, name)
            yield desired
            if not self._is_in_force(desired):
                yield from (self._desired(inherited, old) for old in names_by_origin.get(ours, ()) if old != name)
            if inherited.fault:
                yield self._report(inherited, inherited.fault)

    def _can_adopt(self, inherited: Inherited, name: str) -> bool:
        local = self._view.meta(Ref(inherited.source.resource, self._here.name, name))
        return local is not None and marked_origin(local, self._view.settings) == inherited.source.path

    def _others(self, resource: str) -> Iterator[DesiredObject]:
        taken: dict[str, Inherited] = {}
        for inherited in self._due(resource):
            name = inherited.source.name
            if inherited.fault:
                yield self._held_back(inherited, inherited.fault)
            elif taken.setdefault(name, inherited) is not inherited:
                message = f"{inherited.source} is not inherited: {taken[name].source} has that name. Rename one."
                yield self._report(inherited, Outcome(Reason.CONFLICT, message))
            elif inherited.role and self._present(ROLES).get(inherited.role[0]) != Origin(FEATURE, inherited.role[1]):
                if inherited.role[1] in self._due_roles:
                    message = f"{inherited.source} is inherited once its Role {inherited.role[0]} is."
                    yield self._report(inherited, Outcome(Reason.WAITING, message))
            elif resource == ROLES:
                yield self._role(inherited)
            else:
                yield replace(self._desired(inherited, name), opens_access=resource == ROLE_BINDINGS)

    def _role(self, inherited: Inherited) -> DesiredObject:
        desired = replace(self._desired(inherited, inherited.source.name), opens_access=True)
        if self._is_there(desired):
            return desired
        local, source = (self._view.get(Role, *each[1:]) for each in (desired.target, inherited.source))
        if local and source and local.rules == source.rules:  # adopting it gives its bindings nothing new
            return desired
        decision = may_inherit_role(self._view, desired.target)
        return (
            replace(desired, because=desired.because & decision)
            if decision.allowed
            else self._report(inherited, decision.outcome)
        )

    def _is_there(self, desired: DesiredObject) -> bool:
        return self._present(desired.target.resource).get(desired.target.name) == desired.origin

    def _is_in_force(self, desired: DesiredObject) -> bool:
        if desired.origin is None:  # a report
            return True
        if desired.target.resource != ResourceQuota.resource:
            return self._is_there(desired)
        quota = self._view.get(ResourceQuota, self._here.name, desired.target.name)
        return quota is not None and self._is_there(desired) and quota.is_enforced


def _names(inherited: Inherited) -> Iterator[str]:
    yield inherited.source.name
    for attempt in count():
        yield f"{inherited.source.name[:_LONGEST_STEM].rstrip('.')}-{fingerprint((inherited.source.path, attempt))}"
