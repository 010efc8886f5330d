"""Which of an ancestor's objects flow to a namespace."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

from hedgerow.api.fields import DNS_LABEL
from hedgerow.api.kind import Reason
from hedgerow.api.labels import DEPTH_SUFFIX, INSTALL, LIKE_PROPAGATE, MANAGED, NAMESPACE_NAME, PROPAGATE_PREFIX
from hedgerow.api.selectors import Requirement, Selector, requirements_in
from hedgerow.kube.objects import Meta, Ref
from hedgerow.kube.rbac import Role, RoleBinding
from hedgerow.model.hierarchy import ancestry, is_tree_label, living, outlived_itself, with_tree_labels
from hedgerow.model.problem import Outcome
from hedgerow.model.snapshot import Cluster

ROLES, ROLE_BINDINGS = Role.resource, RoleBinding.resource
_NOT_LIMITS = (ROLES, ROLE_BINDINGS, "secrets", "configmaps", "serviceaccounts")
LONGEST_ANNOTATION = 4096
EVERYWHERE = Selector()
_ANNOTATIONS = ("none", "all", "select", "treeSelect")
_TRUE = ("true", "t", "1")


def is_limit(resource: str) -> bool:
    return resource not in _NOT_LIMITS


def reach_of(source: Ref, meta: Meta) -> tuple[Selector | None, Outcome | None]:
    """Where below it an object flows, with any fault in its annotations."""
    try:
        check_spelling(meta)
        return propagation_selector(meta.annotations, not belongs_to_one_namespace(source.resource, meta)), None
    except ValueError as error:
        consequence = "everywhere below" if is_limit(source.resource) else "nowhere"
        message = f"{source}: {error}. Until that is corrected it flows {consequence}."
        return EVERYWHERE, Outcome(Reason.INVALID_SOURCE, message)


def flowing_to(cluster: Cluster, namespace: Meta) -> Iterator[Ref]:
    """The ancestors' objects that are meant for it, by their metadata."""
    for ancestor in ancestry(cluster, namespace).names:
        line = cache(partial(labels_down_to, cluster, namespace, ancestor))
        for source, reach in cluster.derive(_passed_down, ancestor):
            if propagates_to(reach, line, is_limit=is_limit(source.resource)):
                yield source


def _passed_down(cluster: Cluster, namespace: str) -> list[tuple[Ref, Selector]]:
    found = []
    for resource in cluster.settings.tree.inherit:
        for meta in cluster.metas(resource, namespace):
            source = Ref(resource, namespace, meta.name)
            reach, fault = reach_of(source, meta)
            if reach is not None and MANAGED not in meta.labels and (fault is None or is_limit(resource)):
                found.append((source, reach))
    return found


class LineOfLabels(NamedTuple):
    living: list[dict[str, str]]  # a namespace's labels, then those of each ancestor, as they should be
    deleted: list[str]  # the ancestors that it outlived, of which only the names are known


def labels_down_to(cluster: Cluster, namespace: Meta, source: str) -> LineOfLabels:
    """For the ancestors below `source`."""
    between = takewhile(source.__ne__, ancestry(cluster, namespace).names)
    line = (namespace, *filter(None, (living(cluster, name) for name in between)))
    return LineOfLabels(
        [with_tree_labels(each.labels, each.name, ancestry(cluster, each).names) for each in line],
        [name for member in line for name in outlived_itself(cluster, member)],
    )


def propagates_to(selector: Selector, line: Callable[[], LineOfLabels], *, is_limit: bool) -> bool:
    """Whether an ancestor's object flows to a namespace. `line` gives the `labels_down_to` it.

    A child escapes nothing by being new: it gets each limit that its parent gets, and no access that a negative
    requirement keeps from its parent. A namespace that the selector leaves out by name or place stays left out.
    """
    if not (requirements := selector.match_expressions):
        return True
    (own, *above), deleted = line()
    above += (with_tree_labels({NAMESPACE_NAME: name}, name, ()) for name in deleted)
    negative = [requirement for requirement in requirements if requirement.operator in ("NotIn", "DoesNotExist")]
    outright = [each for each in negative if is_tree_label(each.key) or each.key == NAMESPACE_NAME]
    if is_limit:
        return all(each.matches(own) for each in outright) and any(map(selector.matches, (own, *above)))
    if deleted and outright != negative:  # a deleted ancestor may have had a label that is ruled out
        return False
    # A depth or a parent that is ruled out for an ancestor says nothing of what is below that.
    handed_down = (each for each in negative if not is_tree_label(each.key) or each.operator == "DoesNotExist")
    return selector.matches(own) and all(each.matches(labels) for each in handed_down for labels in above)


def belongs_to_one_namespace(resource: str, meta: Meta) -> bool:
    """RBAC that comes with an installed app, or that OpenShift or Rancher makes in every namespace."""
    installed = INSTALL in meta.annotations or meta.labels.get("app.kubernetes.io/managed-by") == "Helm"
    by_operator = any(
        key.startswith(("olm.owner", "cattle.io/creator", "authz.cluster.cattle.io/")) for key in meta.labels
    )
    is_rbac = resource in (Role.resource, RoleBinding.resource)
    return is_rbac and (installed or by_operator or meta.name.startswith("system:"))


def propagation_selector(annotations: Mapping[str, str], by_default: bool = True) -> Selector | None:
    """Parses HNC's propagation annotations; None means nowhere. Raises ValueError, naming the annotation."""
    texts = {name: annotations.get(PROPAGATE_PREFIX + name, "").strip() for name in _ANNOTATIONS}
    for name, text in texts.items():
        if len(text) > LONGEST_ANNOTATION:
            raise ValueError(f"{PROPAGATE_PREFIX}{name} is longer than {LONGEST_ANNOTATION} characters")
    for name in ("none", "all"):
        if texts[name].lower() not in ("", "false", "f", "0", *_TRUE):
            raise ValueError(f"{PROPAGATE_PREFIX}{name} is neither true nor false")
    if texts["none"].lower() in _TRUE:
        return None
    selected = requirements_in(texts["select"], f"{PROPAGATE_PREFIX}select")
    requirements = (*selected, *_tree_selector(texts["treeSelect"]))
    if requirements:
        return Selector(match_expressions=requirements)
    return EVERYWHERE if by_default or texts["all"].lower() in _TRUE else None


def check_spelling(meta: Meta) -> None:
    """A key that was meant to narrow an object must not be passed over. Raises ValueError."""
    known = [PROPAGATE_PREFIX + name for name in _ANNOTATIONS]
    for key in meta.annotations:
        if key not in known and LIKE_PROPAGATE.search(key):
            raise ValueError(f"the annotation {key} is not one of {', '.join(known)}")
    for key in filter(LIKE_PROPAGATE.search, meta.labels):
        raise ValueError(f"{key} is a label, and must be an annotation")


def _tree_selector(text: str) -> list[Requirement]:
    parts = [part.strip() for part in text.split(",")] if text else []
    if not all(re.fullmatch(f"!?{DNS_LABEL}", part) for part in parts) or sum(part[0] != "!" for part in parts) > 1:
        raise ValueError(f"{PROPAGATE_PREFIX}treeSelect takes one namespace, and any number with ! in front")
    return [
        Requirement(key=part.lstrip("!") + DEPTH_SUFFIX, operator="DoesNotExist" if part[0] == "!" else "Exists")
        for part in parts
    ]
