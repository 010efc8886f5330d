"""What is refused when an Export with mode Connect, an Import of Services or a child's NetworkPolicy is written."""

import re

import msgspec

from hedgerow.api.network import NetworkPolicy, Service
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.authors import require_effects
from hedgerow.authz.closures import reopened_by
from hedgerow.authz.connections import may_choose_pods, may_connect_to
from hedgerow.authz.effects import combined
from hedgerow.authz.exports import may_accept, may_offer
from hedgerow.authz.review import Denied, Review
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.hierarchy import ancestry, living

_SERVICE_NAME = "[a-z]([-a-z0-9]{0,61}[a-z0-9])?"


async def validate_export(export: Export, review: Review) -> None:
    spec, namespace = export.spec, export.metadata.namespace
    may_offer(review.cluster, namespace, spec).require()
    if spec.copy_labels or spec.copy_annotations:
        review.warn("copyLabels and copyAnnotations have no effect on a connection")
    if spec.to == NamespaceSet() and not spec.to_descendants and review.previous is None:
        review.warn("spec.to is empty, so this Export reaches nobody")
    await _catch_up(review, namespace)
    await require_effects(export, review)
    body = await review.fetch(Ref(Service.resource, namespace, spec.name or ""))
    service = msgspec.convert(body, Service) if body else None
    if service is None:
        review.warn(f"there is no Service {spec.name} in {namespace} now")
    elif service.spec:
        may_connect_to(service).require()
        served = sorted({port.port for port in service.spec.ports or ()})
        for port in sorted(set(spec.ports).difference(served)):
            review.warn(f"{service.ref} has no port {port} now; its ports are {', '.join(map(str, served))}")


async def validate_import(consent: Import | ClusterImport, review: Review) -> None:
    spec = consent.spec
    (may_accept(review.cluster, consent) & may_choose_pods(spec)).require()
    if spec.restart_workloads or spec.image_pull_secret_for:
        raise Denied("restartWorkloads and imagePullSecretFor are not for a connection. Leave them out.")
    if spec.as_ and not re.fullmatch(_SERVICE_NAME, spec.as_):
        raise Denied(
            "spec.as names a Service. Use up to 63 lower-case letters, digits and '-', and begin with a letter."
        )
    if isinstance(consent, ClusterImport) and consent.spec.namespaces == NamespaceSet():
        review.warn("spec.namespaces is empty, so this ClusterImport does nothing")
    await _catch_up(review, consent.metadata.namespace)


async def validate_policy(webhook: str, ref: Ref, body: Json, review: Review) -> None:
    try:
        written = msgspec.convert({**body, "metadata": {"namespace": ref.namespace, "name": ref.name}}, NetworkPolicy)
        previous = msgspec.convert(review.previous, NetworkPolicy) if review.previous else None
    except msgspec.ValidationError as error:
        raise Denied(f"{error}. See `kubectl explain networkpolicy --recursive`.") from None
    await _catch_up(review, ref.namespace)
    for effect in await review.cluster.in_thread(lambda cluster: combined(reopened_by(cluster, written, previous))):
        await review.require_effect(effect)


async def _catch_up(review: Review, namespace: str) -> None:
    """A namespace that is new, or a policy that its parent got a moment ago, must not be missed."""
    await review.until_current(NetworkPolicy.resource)
    if namespace and living(review.cluster, namespace) is None:
        await review.catch_up(namespace)
    here = living(review.cluster, namespace) if namespace else None
    above = ancestry(review.cluster, here).names if here else ()
    await review.catch_up_on(*(Ref(NetworkPolicy.resource, ancestor) for ancestor in above))
