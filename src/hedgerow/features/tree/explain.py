"""A namespace's place in its tree, and what flows down to it."""

from collections.abc import Iterator
from functools import partial

from hedgerow.api.labels import MANAGED, PROPAGATE_PREFIX
from hedgerow.api.sharing import Export
from hedgerow.api.tree import SubNamespace
from hedgerow.authz.inheritance import is_limit, labels_down_to, propagates_to
from hedgerow.authz.namespaces import is_below
from hedgerow.authz.outsiders import passes_outsiders_down
from hedgerow.features.trace import (
    Explanation,
    Question,
    Step,
    Trace,
    ancestors,
    copy_steps,
    hidden,
    named,
    namespace_meta,
    place_steps,
    status_step,
    trace,
)
from hedgerow.features.tree.crossings import access_by
from hedgerow.features.tree.inherited import FEATURE, inherited_from
from hedgerow.kube.objects import Meta, Namespace, Ref, ResourceQuota
from hedgerow.kube.rbac import RoleBinding
from hedgerow.model.budgets import is_for_budgets, recorded_budgets
from hedgerow.model.desired import DesiredObject, Origin
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import PENDING


def explain_object(snapshot: MemorySnapshot, asked: Question) -> Explanation:
    ref, meta, held = asked.ref, asked.meta, asked.held
    if ref.resource == Namespace.resource:
        return Explanation(outgoing=list(namespace_traces(snapshot, ref.name, asked.namespace)))
    if meta and ref.resource == ResourceQuota.resource and is_for_budgets(ResourceQuota(metadata=meta)):
        headline = f"{ref} counts this namespace's use for the budgets over it."
        return Explanation(outgoing=[budgets_trace(meta)], headline=headline)
    if not ref.namespace:
        return Explanation()
    here = namespace_meta(snapshot, ref.namespace)
    above = {source: list(inheritance_traces(snapshot, ref, here, source, held)) for source in asked.sources_above}
    below = descendants_trace(snapshot, ref) if meta and not held else ()
    return Explanation(from_above=above, outgoing=[*below, *_access_traces(snapshot, ref)])


def _access_traces(snapshot: MemorySnapshot, ref: Ref) -> Iterator[Trace]:
    binding = snapshot.get(RoleBinding, ref.namespace, ref.name) if ref.resource == RoleBinding.resource else None
    for crossing in access_by(snapshot, binding) if binding else ():
        assert binding
        because, home = crossing.because, crossing.target
        if because.denied:
            steps = [Step(False, because.message, because.fix)]
        elif snapshot.may_read(home):
            steps = [Step(True, f"{home.name} is outside this tree. The binding is this namespace's consent.")]
        else:
            steps = [Step(None, f"You may not read {home.name}, which seems to be outside this tree.")]
        if not (MANAGED in binding.metadata.labels or passes_outsiders_down(binding.metadata, binding.role_ref.name)):
            steps.append(Step(True, f"That subject does not flow down, as {PROPAGATE_PREFIX}all is not true."))
        yield Trace(f"As {crossing.detail}", steps)


def namespace_traces(snapshot: MemorySnapshot, name: str, parent: str) -> Iterator[Trace]:
    """`parent` is where to look for a SubNamespace, besides its present parent and the names that it begins with."""
    here = snapshot.get(Namespace, "", name)
    if here:
        yield trace("Its place", list(place_steps(snapshot, here.metadata)) or [Step(True, f"{name} has no parent.")])
    prefixes = (name[:end] for end, letter in enumerate(name) if letter == "-")
    places = {parent, *prefixes, *ancestors(snapshot, here.metadata if here else Meta())[:1]}
    subnamespaces = [found for each in sorted(places - {""}) if (found := snapshot.get(SubNamespace, each, name))]
    yield from (Trace(f"By {named(subnamespace)}", [status_step(subnamespace)]) for subnamespace in subnamespaces)
    if not (here or subnamespaces) and snapshot.may_read(Ref(Namespace.resource, "", name)):
        text = f"No SubNamespace that you may read asks for {name}."
        yield Trace("By a SubNamespace", [Step(False, text, f"Run: hedgerow ns create {name} -n PARENT")])


def inheritance_traces(
    snapshot: MemorySnapshot, target: Ref, here: Meta, source: Ref, held: Origin | None
) -> Iterator[Trace]:
    """Traces inheritance from `source`, when no readable Export passes it down."""
    ancestor, meta = source.namespace, snapshot.meta(source)
    title, came_from = f"From {ancestor}", held is not None and held.namespace == ancestor
    if (came_from and held.feature == FEATURE) if held else (meta and MANAGED not in meta.labels):
        subns = snapshot.get(SubNamespace, ancestors(snapshot, here)[0], here.name)
        yield trace(title, _inheritance_steps(snapshot, source, target, here, subns))
    elif meta is None and held is None and not snapshot.may_read(source):
        yield trace(title, (*place_steps(snapshot, here, ancestor), hidden(source)))
    elif came_from and not snapshot.may_read(Ref(Export.resource, ancestor)):
        steps = (*place_steps(snapshot, here, ancestor), hidden(f"Exports in {ancestor}"))
        yield trace(title, (*steps, *copy_steps(snapshot, target, None, f"{ancestor}/", None)))


def explain_subnamespace(snapshot: MemorySnapshot, subns: SubNamespace) -> Iterator[Trace]:
    return namespace_traces(snapshot, subns.metadata.name, subns.metadata.namespace)


def budgets_trace(quota: Meta) -> Trace:
    steps = [
        Step(True, f"{budget} allows {', '.join(f'{key}={limit}' for key, limit in budget.hard.items())}.")
        for budget in recorded_budgets(quota)
    ]
    return Trace("Its budgets", steps or [Step(True, "None yet. Use is counted for a move that waits.")])


def _inheritance_steps(
    snapshot: MemorySnapshot, source: Ref, target: Ref, here: Meta, subns: SubNamespace | None
) -> Iterator[Step]:
    yield from place_steps(snapshot, here, source.namespace)
    if not (below := is_below(snapshot, here.name, source.namespace)).allowed:
        yield Step(None, f"It is unknown whether {source} flows to {here.name}: {below.message}.")
        readable = snapshot.may_read(source._replace(name=""))
        yield from ([] if readable else [hidden(f"{source.resource} in {source.namespace}")])
        yield from [status_step(subns)] if subns else []
        yield from copy_steps(snapshot, target, None, source.path, subns)
        return
    if snapshot.settings_are_known and source.resource not in snapshot.settings.tree.inherit:
        fix = (
            "Its owner writes an Export with toDescendants, or an admin adds the resource to the chart's tree.inherit."
        )
        yield Step(False, f"{source.resource} are not inherited in this cluster.", fix)
    if not snapshot.may_read(source._replace(name="")):
        yield hidden(f"{source.resource} in {source.namespace}")
        yield from copy_steps(snapshot, target, None, source.path, subns)
        return
    passed = inherited_from(snapshot, source.namespace, source.resource)
    inherited = next((each for each in passed.objects if each.source == source), None) or passed.held_back(
        snapshot, source
    )
    if inherited is None or not propagates_to(
        inherited.reach, partial(labels_down_to, snapshot, here, source.namespace), is_limit=is_limit(source.resource)
    ):
        fix = f"It must exist, bind no missing Role, not be an app's RBAC, and no {PROPAGATE_PREFIX} may stop it."
        yield Step(False, f"{source} does not flow to {here.name}.", fix)
    elif (problem := inherited.fault or inherited.problem) and problem != PENDING:
        yield Step(False, f"{problem.reason}: {problem.message}")
    else:
        yield Step(True, f"{source} flows down to {here.name}.")
        desired = DesiredObject(target, (), inherited.origin, inherited.content, inherited.problem)
        yield from copy_steps(snapshot, target, desired, source.path, subns)


def descendants_trace(snapshot: MemorySnapshot, source: Ref) -> Iterator[Trace]:
    """Found by following SubNamespaces down, as a tenant can."""
    if source.resource not in snapshot.settings.tree.inherit:
        return
    steps, level, seen = [], [source.namespace], {source.namespace}
    while level:
        below = (sub_namespace for name in level for sub_namespace in snapshot.all(SubNamespace, name))
        level = sorted({each.metadata.name for each in below if each.status.deletion_policy} - seen)
        seen.update(level)
        for name in level:
            metas = snapshot.metas(source.resource, name)
            copies = (meta for meta in metas if Origin.of(meta) == Origin(FEATURE, source.path))
            steps += [Step(True, f"{name} inherits it as {copy.name}.") for copy in copies]
    yield from [Trace("Down the tree", steps)] if steps else ()
