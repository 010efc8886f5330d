"""What is refused when a SubNamespace or a Handover is written."""

from hedgerow.api.kind import Reason
from hedgerow.api.tree import Handover, SubNamespace, SubNamespaceSpec
from hedgerow.authz.access import Denied, Need, Review, label_need
from hedgerow.authz.namespaces import refuse_excluded
from hedgerow.authz.tree import blocker, cycle, misplacement, name_fault
from hedgerow.kube.objects import Json, Meta, Namespace, Ref
from hedgerow.model.hierarchy import ancestry, hierarchy_state, is_restored, living, parent_label


async def mutate_subnamespace(subns: SubNamespace, review: Review) -> Json | None:
    """Asking to adopt a namespace must not become a claim on its name once it is deleted.

    The operator does not know authors, so what this author may do is written into the spec.
    """
    name = subns.metadata.name
    if not name:  # generateName
        return None
    await review.catch_up(name, subns.metadata.namespace)
    exists = review.cluster.get(Namespace, "", name) is not None
    return (
        {"spec": {"adoptOnly": True}} if (exists or review.previous) and await _forbidden_name(subns, review) else None
    )


async def validate_subnamespace(subns: SubNamespace, review: Review) -> None:
    name, cluster = subns.metadata.name, review.cluster
    refuse_excluded(cluster.settings, subns.metadata.namespace, name)
    await review.catch_up(name, subns.metadata.namespace)
    parent = _existing(review, subns.metadata.namespace)
    await _check_metadata(subns.spec, review)
    if why := await _forbidden_name(subns, review):
        raise Denied(f"{why} Choose another name, or have someone who may create namespaces create this.")
    if name.startswith("kube-") and not subns.spec.adopt_only:
        raise Denied('names that start with "kube-" are reserved for Kubernetes. Choose another.')
    if review.previous:
        return
    if why := cycle(cluster, name, parent):
        raise Denied(why)
    if cluster.get(Namespace, "", name) or subns.spec.adopt_only:
        return
    if subns.spec.expires_at and subns.spec.expires_at <= review.now:
        review.warn("spec.expiresAt has passed, so no namespace is created")
    elif (blocked := blocker(cluster, name, parent, count_leaving=False)) and blocked.reason is not Reason.WAITING:
        raise Denied(blocked.message)


async def _forbidden_name(subns: SubNamespace, review: Review) -> str | None:
    """The name rule is applied once, when a SubNamespace first comes to be able to create its namespace."""
    if subns.spec.adopt_only or (review.previous and not review.previous.spec.adopt_only):
        return None
    name, parent = subns.metadata.name, _existing(review, subns.metadata.namespace)
    why = name_fault(review.cluster, name, parent)
    present = review.cluster.get(Namespace, "", name)
    if present and not (hierarchy_state(present.metadata).created or parent_label(present) == parent.name):
        why = why or f"{name} is a namespace that someone else made."
    return why if why and not await review.may(Need("create", Ref(Namespace.resource))) else None


async def _check_metadata(spec: SubNamespaceSpec, review: Review) -> None:
    settings = review.cluster.settings
    for field, given, setting, allowed in (
        ("labels", spec.labels, "allowedLabels", settings.tree.allowed_labels),
        ("annotations", spec.annotations, "allowedAnnotations", settings.tree.allowed_annotations),
    ):
        if others := sorted(set(given) - set(allowed)):
            raise Denied(
                f"spec.{field} sets {', '.join(others)}, and a SubNamespace may set {', '.join(allowed) or 'none'}. "
                f"Leave that out, or have it added to the chart's tree.{setting}."
            )
    touched = {*spec.labels, *(review.previous.spec.labels if review.previous else ())}
    needs = [label_need(key) for key in settings.protected_labels if key in touched]
    await review.require(*needs, to="set or remove that protected label")


async def validate_handover(handover: Handover, review: Review) -> None:
    spec, home, cluster = handover.spec, handover.metadata.namespace, review.cluster
    named = [home, spec.namespace, *([spec.to] if spec.to else [])]
    refuse_excluded(cluster.settings, *named)
    await review.require(Need("create", Ref(SubNamespace.resource, home)), to="hand a namespace over")
    await review.catch_up(*named)
    namespace = _existing(review, spec.namespace)
    if is_restored(namespace) and handover.ref.path in hierarchy_state(namespace).completed:
        return  # it was spent before the backup, and stays so
    if why := misplacement(cluster, handover, namespace):
        raise Denied(why)
    # A root answers to nobody: making one, like giving one away, takes a right over the Namespace itself.
    if spec.to is None or not ancestry(cluster, namespace).names:
        update = Need("update", Ref(Namespace.resource, spec.namespace, spec.namespace))
        await review.require(update, to="hand over a root" if spec.to else "make it a root")
    target = _existing(review, spec.to) if spec.to else None
    if target and (why := cycle(cluster, spec.namespace, target)):
        raise Denied(why)


def _existing(review: Review, name: str) -> Meta:
    if namespace := living(review.cluster, name):
        return namespace
    raise Denied(f"the namespace {name} does not exist, or is being deleted.")
