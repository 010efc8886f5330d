"""What is refused when a SubNamespace or a Handover is written."""

from hedgerow.api.fields import seconds_of
from hedgerow.api.labels import PARENT, RENEWED
from hedgerow.api.tree import Handover, SubNamespace, SubNamespaceSpec
from hedgerow.authz.authors import require_effects
from hedgerow.authz.effects import gives_away
from hedgerow.authz.inheritance import is_limit
from hedgerow.authz.lifetimes import came_expired, has_expired, may_live
from hedgerow.authz.names import is_free_for, still_named_by
from hedgerow.authz.namespaces import takes_part
from hedgerow.authz.rbac import Permission
from hedgerow.authz.review import Denied, Review
from hedgerow.authz.tree import makes_no_cycle, may_hand_over, may_place_below, may_take_name
from hedgerow.authz.tree_acts import handover_effects
from hedgerow.features.tree.plan import copied_resources
from hedgerow.features.tree.preview import for_the_giver, for_the_receiver, is_offered
from hedgerow.kube.objects import Json, Meta, Namespace, Ref, ResourceQuota
from hedgerow.model.hierarchy import hierarchy_state, is_restored, living
from hedgerow.model.quantities import fault_in


async def mutate_subnamespace(subns: SubNamespace, review: Review) -> Json | None:
    """Sets adoptOnly, so that a request to adopt a namespace cannot recreate it once it is deleted.

    The operator does not know authors, so what this author may do is written into the spec.
    """
    name = subns.metadata.name
    if not name:  # generateName
        return None
    await review.catch_up(name)
    if review.cluster.get(Namespace, "", name) is None and not review.previous:
        return None
    await review.catch_up(subns.metadata.namespace)
    return {"spec": {"adoptOnly": True}} if await _forbidden_name(subns, review) else None


async def validate_subnamespace(subns: SubNamespace, review: Review) -> None:
    name, cluster = subns.metadata.name, review.cluster
    takes_part(cluster.settings, subns.metadata.namespace, name).require()
    await review.catch_up(name, subns.metadata.namespace)
    parent = _existing(review, subns.metadata.namespace)
    _check_metadata(subns.spec, review)
    _check_quota(subns, review)
    if not await review.is_restore(subns.metadata):
        _check_lifetime(subns, parent, review)
    if why := await _forbidden_name(subns, review):
        raise Denied(f"{why} Choose another name, or have someone who may create namespaces create this.")
    if name.startswith("kube-") and not subns.spec.adopt_only:
        raise Denied('names that start with "kube-" are reserved for Kubernetes. Choose another.')
    if review.previous:
        return
    makes_no_cycle(cluster, name, parent).require()
    present = living(cluster, name)
    if present and present.labels.get(PARENT) != parent.name and await _may_see(present, parent, review):
        await require_effects(subns, review)
        for line in await cluster.in_thread(lambda view: list(for_the_receiver(view, present, parent, subns))):
            review.warn(line)
    if cluster.get(Namespace, "", name) or subns.spec.adopt_only:
        return
    if is_free_for(cluster, name, parent).denied:
        review.warn(f"{name} was another tree's name. Consents to it wait, but bindings and policies apply at once")
        if await review.may(Permission("list", "*", "*")):
            review.warn(f"these still name it: {still_named_by(cluster, name)}")
    if has_expired(cluster, subns):
        review.warn("spec.expiresAt has passed, so no namespace is created")
    elif (decision := may_place_below(cluster, name, parent, count_leaving=False)).denied:
        decision.require()


async def _may_see(present: Meta, parent: Meta, review: Review) -> bool:
    """What a namespace would bring is told to whom it is offered, and to who could give it away."""
    if is_offered(review.cluster, present, parent):
        return True
    effects = reversed(list(gives_away(review.cluster, present.name, "")))  # the cheap one first
    for effect in effects:
        if not (await review.author.may_cause(effect)).allowed:
            return False
    return makes_no_cycle(review.cluster, present.name, parent).allowed


def _check_quota(subns: SubNamespace, review: Review) -> None:
    is_new = subns.spec.quota not in ({}, review.previous.spec.quota if review.previous else {})
    if is_new and not review.cluster.settings.tree.quotas:
        raise Denied("spec.quota would not be enforced. Ask a cluster admin to set the chart's tree.quotas.")
    if fault := fault_in(subns.spec.quota):
        raise Denied(f"in spec.quota, {fault}")
    limits = filter(is_limit, copied_resources(review.cluster.settings))
    if is_new and (kept_out := {ResourceQuota.resource, *(f"count/{limit}" for limit in limits)} & {*subns.spec.quota}):
        raise Denied(
            f"spec.quota counts {min(kept_out)}, which could keep an ancestor's restrictions out. Leave it out."
        )


def _check_lifetime(subns: SubNamespace, parent: Meta, review: Review) -> None:
    """A cap binds what is new or renewed, so that what is older can still be edited and deleted."""
    spec, old = subns.spec, review.previous
    if any(each and not seconds_of(each) for each in (spec.ttl, spec.max_ttl)):
        raise Denied("a ttl of 0 would delete the namespace at once. Give a duration such as 72h, or leave it out.")
    is_edited = old and spec != old.spec and spec.expires_at == old.spec.expires_at and spec.deletion_policy != "Keep"
    if is_edited and came_expired(old) and living(review.cluster, subns.metadata.name):
        raise Denied("spec.expiresAt has passed, so this edit would delete the namespace. Change that too.")

    def terms(each: SubNamespace) -> object:
        renewed = each.metadata.annotations.get(RENEWED) if each.spec.ttl else None
        return each.spec.ttl, each.spec.expires_at, each.spec.deletion_policy, renewed

    if old and terms(old) == terms(subns):
        return
    present = living(review.cluster, subns.metadata.name)
    state = hierarchy_state(present) if present else None
    is_its_own = state.created and state.subnamespace_uid == subns.metadata.uid if state else not spec.adopt_only
    deletes = spec.deletion_policy == "Delete" or (spec.deletion_policy is None and is_its_own)
    may_live(review.cluster, subns, parent, deletes=deletes).require()


async def _forbidden_name(subns: SubNamespace, review: Review) -> str | None:
    """The naming rule applies once: when a SubNamespace is created without adoptOnly, or loses it."""
    if subns.spec.adopt_only or (review.previous and not review.previous.spec.adopt_only):
        return None
    decision = may_take_name(review.cluster, subns.metadata.name, _existing(review, subns.metadata.namespace))
    if decision.allowed or await review.may(Permission.on("create", Ref(Namespace.resource))):
        return None
    return str(decision)


def _check_metadata(spec: SubNamespaceSpec, review: Review) -> None:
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


async def validate_handover(handover: Handover, review: Review) -> None:
    spec, home, cluster = handover.spec, handover.metadata.namespace, review.cluster
    named = [home, spec.namespace, *([spec.to] if spec.to else [])]
    takes_part(cluster.settings, *named).require()
    await review.catch_up(*named)
    await review.require_effect(next(handover_effects(cluster, handover)))
    namespace = _existing(review, spec.namespace)
    if is_restored(namespace) and handover.ref.path in hierarchy_state(namespace).completed:
        review.is_judged = True  # it completed before the backup
        return
    may_hand_over(cluster, handover, namespace).require()
    parent = _existing(review, spec.to) if spec.to else None
    if parent:
        makes_no_cycle(cluster, spec.namespace, parent).require()
    await require_effects(handover, review)
    for line in await cluster.in_thread(lambda view: list(for_the_giver(view, namespace, parent, review.effects))):
        review.warn(line)


def _existing(review: Review, name: str) -> Meta:
    if namespace := living(review.cluster, name):
        return namespace
    raise Denied(f"the namespace {name} does not exist, or is being deleted.")
