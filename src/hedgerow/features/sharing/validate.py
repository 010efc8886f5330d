"""What is refused when an Export or an Import is written."""

from hedgerow.api.presets import proxy_resources
from hedgerow.api.references import NAMESPACES
from hedgerow.api.selectors import NamespaceSet
from hedgerow.api.sharing import ClusterImport, Export, Import
from hedgerow.authz.authors import require_effects
from hedgerow.authz.exports import is_shared, may_accept, may_offer, may_pass_on
from hedgerow.authz.review import Denied, Review
from hedgerow.authz.workloads import pull_secrets_are_served, restarts_are_served
from hedgerow.kube.objects import Ref, meta_of
from hedgerow.model.limits import as_source, memory_for


async def validate_export(export: Export, review: Review) -> None:
    spec, namespace, settings = export.spec, export.metadata.namespace, review.cluster.settings
    may_offer(review.cluster, namespace, spec).require()
    by_reference = spec.mode == "Reference"
    if by_reference and not await review.is_served(spec.resource):
        review.warn(f"the cluster does not serve {spec.resource} now; write it as PLURAL.GROUP")
    elif spec.resource != NAMESPACES:
        await _require_namespaced(spec.resource, review)
    if (spec.copy_labels or spec.copy_annotations) and (by_reference or spec.resource in proxy_resources(settings)):
        review.warn("copyLabels and copyAnnotations have no effect on a reference or a stand-in")
    for referrer in (name for name in spec.referrers if not name.startswith("*")):
        if not await review.is_served(referrer):
            review.warn(f"the cluster does not serve {referrer} now; write spec.referrers as PLURAL.GROUP")
    if spec.repeated_key:
        raise Denied(f"spec.keys gives two keys the name {spec.repeated_key}. Rename one with `as`.")
    if spec.to == NamespaceSet() and not spec.to_descendants and review.previous is None:
        review.warn("spec.to is empty, so this Export reaches nobody")
    await require_effects(export, review)
    source = Ref(spec.resource, namespace, spec.name or "")
    readable = not by_reference or is_shared(settings, spec.resource).allowed
    if spec.name and readable and (body := await review.fetch(source)):
        may_pass_on(source, meta_of(body), body).require()
        review.source_bytes = memory_for(as_source(body))


async def validate_import(consent: Import | ClusterImport, review: Review) -> None:
    spec, settings = consent.spec, review.cluster.settings
    may_accept(review.cluster, consent).require()
    if isinstance(consent, ClusterImport) and consent.spec.namespaces == NamespaceSet():
        review.warn("spec.namespaces is empty, so this ClusterImport does nothing")
    await _require_namespaced(spec.resource, review)
    if spec.restart_workloads:
        restarts_are_served(settings, consent).require()
    if spec.image_pull_secret_for:
        pull_secrets_are_served(settings, consent).require()


async def _require_namespaced(resource: str, review: Review) -> None:
    if not await review.is_namespaced(resource):
        raise Denied(f"{resource} are cluster-scoped. Only what lives in a namespace can be shared.")
