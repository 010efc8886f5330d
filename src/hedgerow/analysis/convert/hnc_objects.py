"""Compares what HNC passes down its trees with what Hedgerow's planners would, and reports each difference."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.offline import namespace_body
from hedgerow.analysis.simulate import settle
from hedgerow.api.labels import HNC_INHERITED_FROM, MANAGED, PARENT, PROPAGATE_PREFIX
from hedgerow.api.paths import found_at, value_at
from hedgerow.api.selectors import Selector, requirements_in
from hedgerow.api.settings import Settings
from hedgerow.authz.inheritance import ROLE_BINDINGS, ROLES, propagation_selector
from hedgerow.features.trace import namespace_meta
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, ResourceQuota
from hedgerow.model.desired import Origin
from hedgerow.model.hierarchy import with_tree_labels
from hedgerow.model.memory import MemorySnapshot

_OWN_QUOTA = "hrq.hnc.x-k8s.io"  # the ResourceQuota by which HNC enforces its quotas in each namespace
_ROOT_CAS = ("kube-root-ca.crt", "istio-ca-root-cert")
_LOCAL_SECRETS = ("helm.sh/release.v1", "kubernetes.io/service-account-token")
_BOOLEANS = ("", "1", "t", "T", "true", "True", "TRUE", "0", "f", "F", "false", "False", "FALSE")  # Go's, or unset
_MOST_NAMED = 5


def report_differences(
    result: Conversion, lines: Mapping[str, Sequence[str]], modes: Mapping[str, str], set_by_hnc: Mapping[str, Json]
) -> None:
    """`lines` has the ancestors of each child, parent first; `set_by_hnc` the labels that HNC gives it."""
    snapshot = result.snapshot
    propagated = {ROLES, ROLE_BINDINGS, *(resource for resource, mode in modes.items() if mode == "Propagate")}
    resources = sorted({*snapshot.settings.tree.inherit, *propagated})
    for resource in sorted({ROLES, ROLE_BINDINGS} - set(snapshot.settings.tree.inherit)) if lines else ():
        result.notes.append(f"Add {resource} to the chart's tree.inherit, as HNC always passes them down.")
    below: dict[str, list[str]] = {}
    for child, line in sorted(lines.items()):
        for ancestor in line:
            below.setdefault(ancestor, []).append(child)
    labels = {
        name: with_tree_labels(namespace_meta(snapshot, name).labels | set_by_hnc.get(name, {}), name, line)
        for name, line in {**dict.fromkeys(below, ()), **lines}.items()
    }
    sources = sorted(_sources(snapshot, resources, below), key=lambda each: len(lines.get(each[0].namespace, ())))
    after, taken = _under_hedgerow(snapshot, resources, labels) if sources else {}, set[Ref]()
    for ref, meta, body in sources:  # from the top down, as the highest object of a name displaces the others
        reach = _reach(ref, meta, body) if ref.resource in propagated else None
        addresses = (ref._replace(namespace=name) for name in below[ref.namespace])
        placed = {each for each in addresses if reach and reach.matches(labels[each.namespace])} - taken
        taken |= placed
        _report(
            result, ref, body, {each.namespace for each in placed}, after.get(ref, set()), ref.resource in propagated
        )


def _sources(
    snapshot: MemorySnapshot, resources: Sequence[str], parents: Mapping[str, object]
) -> Iterator[tuple[Ref, Meta, Json]]:
    for ref, body in snapshot.everything(*resources):
        meta = snapshot.meta(ref) if ref.namespace in parents and not _is_hncs_quota(ref) else None
        if meta and not {HNC_INHERITED_FROM, MANAGED} & set(meta.labels):
            yield ref, meta, body


def _is_hncs_quota(ref: Ref) -> bool:
    return (ref.resource, ref.name) == (ResourceQuota.resource, _OWN_QUOTA)


def _reach(ref: Ref, meta: Meta, body: Json) -> Selector | None:
    """Where HNC copies an object of a resource that it propagates. None is nowhere."""
    is_local = (
        (ref.resource == "configmaps" and ref.name in _ROOT_CAS)
        or (ref.resource == "secrets" and body.get("type") in _LOCAL_SECRETS)
        or "openshift.io/description" in meta.annotations
        or meta.labels.get("cattle.io/creator") == "norman"  # by a flag in HNC's own manifests
    )
    select, none, everywhere = (meta.annotations.get(PROPAGATE_PREFIX + key, "") for key in ("select", "none", "all"))
    if is_local or meta.finalizers or "!=" in select or not {none, everywhere} <= set(_BOOLEANS):
        return None
    try:
        reach = propagation_selector(meta.annotations)
        equalities = [each for part in select.split(",") if "=" in part for each in requirements_in(part, "select")]
    except ValueError:
        return None
    if reach is None:
        return None
    last = {each.key: each.values[0] for each in equalities}  # HNC keeps only the last `=` of each key
    others = tuple(each for each in reach.match_expressions if each not in equalities)
    return Selector(match_labels=last, match_expressions=others)


def _under_hedgerow(
    snapshot: MemorySnapshot, resources: Sequence[str], labels: Mapping[str, dict[str, str]]
) -> dict[Ref, set[str]]:
    """The namespaces that would hold a whole copy of each source, once the trees stand and the notes are followed."""
    given, after = snapshot.settings, snapshot.copy(*resources)
    tree = replace(given.tree, enabled=True, quotas=False, inherit=tuple(resources))
    after.settings = Settings(tree=tree, protected_labels=given.protected_labels, adopt_from=("hnc",))
    after.wanted_whole = set()
    for ref, _ in list(after.everything()):
        if ref.namespace not in labels or _is_hncs_quota(ref):
            after.remove(ref)
    for name, own in labels.items():
        metadata = namespace_body(after, name)["metadata"]
        after.put(Ref(Namespace.resource, "", name), {"metadata": {**metadata, "labels": own | metadata["labels"]}})
    settle(after)
    holders: dict[Ref, set[str]] = {}
    for ref, body in after.everything(*resources):
        if (meta := after.meta(ref)) and (origin := Origin.of(meta)) and PARENT in labels[ref.namespace]:
            source = Ref(ref.resource, *origin.source.split("/", 1))
            if _count_subjects(body) == _count_subjects(after.raw(source)):
                holders.setdefault(source, set()).add(ref.namespace)
    return holders


def _count_subjects(body: Json | None) -> int:
    return len(list(found_at(body, ("subjects", "*"))))


def _report(result: Conversion, ref: Ref, body: Json, before: set[str], after: set[str], is_propagated: bool) -> None:
    subjects = (subject for _, subject in found_at(body, ("subjects", "*")) if ref.resource == ROLE_BINDINGS)
    if gained := after - before:
        other = f"narrow it with {PROPAGATE_PREFIX}treeSelect"
        other = other if is_propagated else f"take {ref.resource} off the chart's tree.inherit"
        fix = f"Annotate it {PROPAGATE_PREFIX}none=true, or {other}."
        result.fail(ref, f"HNC does not pass it down to {_listed(gained)}, and Hedgerow would. {fix}")
    elif lost := before - after:
        fix = f"If it is an app's RBAC, a platform's, or for outsiders, annotate it {PROPAGATE_PREFIX}all=true."
        fix += " Else create it there."
        result.fail(ref, f"HNC passes it down to {_listed(lost)}, and Hedgerow would not. {fix}")
    elif after and any(
        value_at(each, ("kind",)) == "ServiceAccount" and not each.get("namespace") for each in subjects
    ):
        fix = f"Give the subject a namespace, or annotate it {PROPAGATE_PREFIX}none=true and bind each by hand."
        result.fail(ref, f"HNC's copies bind each child's ServiceAccount, and Hedgerow's {ref.namespace}'s. {fix}")


def _listed(names: set[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(sorted(names)[:_MOST_NAMED]) + more
