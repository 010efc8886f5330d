"""The labels and annotations that a namespace should have, given its place in the tree."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hedgerow.api.labels import (
    ARRIVING,
    HIERARCHY,
    IDENTITY,
    INHERITED_ANNOTATIONS,
    INHERITED_LABELS,
    NAMESPACE_NAME,
    PARENT,
    TEAM,
)
from hedgerow.api.settings import Settings
from hedgerow.api.tree import HierarchyState, MetadataRecord, SubNamespaceSpec
from hedgerow.kube.objects import Json, Meta
from hedgerow.model.hierarchy import hierarchy_state, is_tree_label, with_tree_labels

_POD_SECURITY = "pod-security.kubernetes.io/"
_POD_SECURITY_MODES = tuple(_POD_SECURITY + mode for mode in ("enforce", "audit", "warn"))

_Inherited = dict[str, str | None]  # None: the key must be absent


class _Field(NamedTuple):
    """Labels or annotations, which are inherited in the same way."""

    name: str
    inherited_annotation: str
    flows: Callable[[str], bool]
    allowed: Sequence[str]


class Metadata(NamedTuple):
    labels: dict[str, str]
    annotations: dict[str, str]

    def patch_over(self, present: Meta) -> Json:
        """A merge patch; empty if nothing differs."""
        changes = {
            field: {key: wanted.get(key) for key in (*old, *wanted) if old.get(key) != wanted.get(key)}
            for field, wanted, old in zip(self._fields, self, (present.labels, present.annotations), strict=True)
        }
        return {field: change for field, change in changes.items() if change}


def wanted_metadata(
    settings: Settings, namespace: Meta, ancestors: Sequence[Meta], state: HierarchyState, spec: SubNamespaceSpec | None
) -> Metadata:
    """`state` is the one to store. Without a `spec`, the values that an earlier one set are kept."""
    values, bookkeeping = {}, {}
    for field in _fields(settings):
        record: MetadataRecord = getattr(state, field.name)
        own = _own(field, namespace, cut_off=not ancestors or (spec is None and _has_lost_parent(namespace, ancestors)))
        if spec is not None:
            given = {key: value for key, value in getattr(spec, field.name).items() if key in field.allowed}
            # A protected label is removed only by an edit of the SubNamespace that set it, as that was authorised.
            is_new_subnamespace = state.subnamespace_uid != hierarchy_state(namespace).subnamespace_uid
            safe = settings.protected_labels if is_new_subnamespace else ()
            own = {key: value for key, value in own.items() if key not in record.given or key in safe} | given
            record = replace(record, given=tuple(sorted(given)))
        inherited = _inherited(field, ancestors)
        values[field.name] = {key: value for key, value in (own | inherited).items() if value is not None}
        shadowed = {key: value for key, value in own.items() if key in inherited}
        state = replace(state, **{field.name: replace(record, shadowed=shadowed)})
        bookkeeping[field.inherited_annotation] = ",".join(sorted(inherited))
    bookkeeping[HIERARCHY] = "" if replace(state, uid="") == HierarchyState() else state.encode()
    bookkeeping[IDENTITY] = "" if ancestors else namespace.annotations.get(IDENTITY, namespace.uid)
    merged = (values["annotations"] | bookkeeping).items()
    annotations = {key: value for key, value in merged if value or key not in bookkeeping}
    labels = with_tree_labels(values["labels"], namespace.name, [ancestor.name for ancestor in ancestors])
    labels.pop(ARRIVING, None)
    return Metadata(labels | {ARRIVING: "true"} if state.arriving else labels, annotations)


def _fields(settings: Settings) -> tuple[_Field, _Field]:
    tree = settings.tree

    def label_flows(key: str) -> bool:
        listed = key == TEAM or key in tree.inherit_labels or key in settings.protected_labels
        return key.startswith(_POD_SECURITY) or (listed and key != NAMESPACE_NAME and not is_tree_label(key))

    return (
        _Field("labels", INHERITED_LABELS, label_flows, tree.allowed_labels),
        _Field("annotations", INHERITED_ANNOTATIONS, tree.inherit_annotations.__contains__, tree.allowed_annotations),
    )


def _has_lost_parent(namespace: Meta, ancestors: Sequence[Meta]) -> bool:
    return not ancestors or namespace.labels.get(PARENT) != ancestors[0].name


def _own(field: _Field, namespace: Meta, cut_off: bool) -> dict[str, str]:
    """Its values with inheritance undone. One that is cut off keeps its Pod Security level and its team."""
    inherited = namespace.annotations.get(field.inherited_annotation, "").split(",")
    values: Mapping[str, str] = getattr(namespace, field.name)
    record: MetadataRecord = getattr(hierarchy_state(namespace), field.name)
    stays = {
        key: value
        for key, value in values.items()
        if key not in inherited or (cut_off and (key == TEAM or key.startswith(_POD_SECURITY)))
    }
    return record.shadowed | stays


def _inherited(field: _Field, ancestors: Sequence[Meta]) -> _Inherited:
    """The highest ancestor that has a key decides its value."""
    inherited: _Inherited = {}
    for above, ancestor in enumerate(ancestors, start=1):
        own = _own(field, ancestor, cut_off=_has_lost_parent(ancestor, ancestors[above:]))
        # A level without a version means the latest; a child must not weaken it by naming an old one.
        inherited |= {f"{mode}-version": None for mode in _POD_SECURITY_MODES if mode in own and field.flows(mode)}
        inherited |= {key: value for key, value in own.items() if field.flows(key)}
    return inherited
