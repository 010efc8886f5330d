"""Which of an object's sites lack consent, each with its fix."""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from hedgerow.api.labels import MANAGED, OWNER_ID, PROXY, TOKEN_ACCOUNT
from hedgerow.api.presets import proxy_resources
from hedgerow.api.settings import Settings
from hedgerow.api.sharing import Export
from hedgerow.authz.namespaces import Membership, membership
from hedgerow.features.references.fields import ANY_GROUP, MOST_FIELDS, FieldMatch, FieldType
from hedgerow.features.references.policies import Policy
from hedgerow.kube.objects import Meta, Namespace, Ref
from hedgerow.model.desired import is_copy
from hedgerow.model.hierarchy import ancestry
from hedgerow.model.snapshot import Cluster

Passed = Callable[[datetime], bool]

_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
# What a URL or a path would read as something else than it seems.
_DEVIOUS_ID = re.compile(r"(^|/)\.\.?(/|$)|//|[%?#\\\x00-\x1f]")


class Violation(NamedTuple):
    field: FieldMatch
    problem: str
    fix: str

    def __str__(self) -> str:
        return f"{self.field.path} {self.problem}. {self.fix}"


def violations(
    cluster: Cluster, passed: Passed, policy: Policy, ref: Ref, fields: Iterable[FieldMatch]
) -> Iterator[Violation]:
    """All but the author check, which only admission can make."""
    here = ref.namespace
    for field in fields:
        target = field.target
        match field.type:
            case FieldType.REFERENCE if not consent_to(cluster, passed, target, here):
                yield Violation(
                    field,
                    f"refers to {target} without consent",
                    _ways_to_consent(cluster.settings, policy, target, here),
                )
            case FieldType.NAMESPACE if not is_below(cluster, target.namespace, here):
                problem = f"is {target.namespace}, which is neither {here} nor below it"
                yield Violation(field, problem, "Leave it out, or create this object in that namespace.")
            case FieldType.OWNER if not may_build_under(cluster, target.name, here):
                fix = "Import the owner and refer to it by name. Its ID works too, once its source has reported one."
                yield Violation(field, f"is {target.name}, which is not at or under a stand-in in {here}", fix)
            case FieldType.NO_ACCOUNT:
                fix = f"Name a ServiceAccount of {here} that holds no more than you do."
                yield Violation(field, "is not set, so the operator would act with its own rights", fix)
            case FieldType.MISSING:
                yield Violation(field, "is required", "Set it.")
            case FieldType.QUALIFIED:
                yield Violation(field, "names a namespace", f"Give only the name of an object in {here}.")
            case FieldType.FORBIDDEN:
                yield Violation(field, "is forbidden", f"Leave it out, and use an object of {here} instead.")
            case FieldType.TOO_MANY:
                yield Violation(field, f"has more than {MOST_FIELDS} fields to check", "Split the object.")


def consent_to(cluster: Cluster, passed: Passed, target: Ref, receiver: str) -> Export | None:
    """The Export that lets objects in `receiver` refer to `target`."""
    here = cluster.get(Namespace, "", receiver)
    exports = sorted(cluster.all(Export, target.namespace), key=lambda each: each.metadata.name)
    offering = (each for each in exports if _offers(cluster, each, target))
    return next((each for each in offering if may_refer(cluster, passed, each, here.metadata)), None) if here else None


def _offers(cluster: Cluster, export: Export, target: Ref) -> bool:
    spec = export.spec
    if not _is_named_by(target, spec.resource):
        return False
    if spec.selector is None and spec.name != target.name:
        return False
    readable = spec.resource in referents_watched(cluster.settings)
    referent = cluster.meta(target._replace(resource=spec.resource)) if readable else None
    if referent and (is_copy(referent) or TOKEN_ACCOUNT in referent.annotations):  # neither is passed on
        return False
    return spec.selector is None or (referent is not None and spec.selector.matches(referent.labels))


def referents_watched(settings: Settings) -> tuple[str, ...]:
    inherited = settings.tree.inherit if settings.tree.enabled else ()
    return (*settings.selectable_resources, *proxy_resources(settings), *inherited)


def resources_read_for(settings: Settings, fields: Iterable[FieldMatch]) -> set[str]:
    """Besides namespaces and Exports. Another project's outage must hold up only what needs its objects."""
    found: set[str] = set()
    for field in fields:
        if field.type is FieldType.OWNER:
            found.update(proxy_resources(settings))
        elif field.type is FieldType.REFERENCE:
            found.update(each for each in referents_watched(settings) if _is_named_by(field.target, each))
    return found


def _is_named_by(target: Ref, resource: str) -> bool:
    return target.resource in (resource, resource.partition(".")[0] + ANY_GROUP)


def may_refer(cluster: Cluster, passed: Passed, export: Export, receiver: Meta) -> bool:
    spec, excluded = export.spec, cluster.settings.excluded_namespaces
    if spec.mode != "Reference" or export.metadata.deletion_timestamp or (spec.expires_at and passed(spec.expires_at)):
        return False
    if receiver.name in excluded or export.metadata.namespace in excluded:
        return False
    if membership(cluster, spec.to, receiver) is Membership.IN:
        return True
    inherits = spec.to_descendants and receiver.name not in spec.to.except_
    return inherits and is_below(cluster, receiver.name, export.metadata.namespace)


def is_below(cluster: Cluster, name: str, top: str) -> bool:
    namespace = cluster.get(Namespace, "", name)
    line = ancestry(cluster, namespace.metadata) if namespace else None
    return line is not None and line.whole and top in line.names


def may_build_under(cluster: Cluster, owner_id: str, namespace: str) -> bool:
    wanted = owner_id.translate(_ASCII_LOWER).removesuffix("/") + "/"
    shapes = {resource: shape for resource, shape in proxy_resources(cluster.settings).items() if shape.id_fields}
    if any(namespace in shape.from_ for shape in shapes.values()):  # it may create any owner anyway
        return True
    held = (
        meta.annotations.get(OWNER_ID)
        for resource in shapes
        for meta in cluster.metas(resource, namespace)
        if meta.labels.get(MANAGED) == PROXY and not meta.deletion_timestamp
    )
    return not _DEVIOUS_ID.search(owner_id) and any(
        wanted.startswith(each.translate(_ASCII_LOWER).removesuffix("/") + "/") for each in held if each
    )


def _ways_to_consent(settings: Settings, policy: Policy, target: Ref, here: str) -> str:
    """The same words whether the namespace, the object or only the consent is missing."""
    if barred := [each for each in (here, target.namespace) if each in settings.excluded_namespaces]:
        return (
            f"{barred[0]} is excluded, so no Export can allow that. Have {here} added to the policy's exemptNamespaces."
        )
    if not (target.resource and target.name):
        return "Give its kind and name, so that an Export can cover it."
    resource = target.resource.removesuffix(ANY_GROUP)
    spec = f"{{mode: Reference, resource: {resource}, name: {target.name}, to: {{names: [{here}]}}}}"
    by_reference = f"an Export in {target.namespace} with spec {spec}"
    if policy.copy_first and resource == "secrets":
        share = f"hedgerow share secret/{target.name} -n {target.namespace} --to {here}"
        return f"Ask its owner for a copy (`{share}`) and leave the namespace out; or for {by_reference}."
    return f"Ask its owner for {by_reference}."


def listed(found: Iterable[object]) -> str:
    return " ".join(dict.fromkeys(map(str, found)))
