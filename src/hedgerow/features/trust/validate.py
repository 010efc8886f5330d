"""What is refused when a bundle is written."""

from collections.abc import Mapping

from hedgerow.api.labels import MANAGED, PREFIX
from hedgerow.api.trust import TRUST_MANAGER, GlobalBundle, NamespacedBundle, Source, Target
from hedgerow.authz.authors import require_needs
from hedgerow.authz.exports import may_create_bundle_target
from hedgerow.authz.review import Denied, Review
from hedgerow.authz.workloads import restarts_are_served
from hedgerow.features.trust.bundles import why_not_writable
from hedgerow.features.trust.sources import FEATURE, scanned
from hedgerow.kube.objects import LAST_APPLIED
from hedgerow.model.problem import Outcome

_RESERVED = (PREFIX, f"{TRUST_MANAGER}/", LAST_APPLIED)


async def validate_bundle(bundle: GlobalBundle | NamespacedBundle, review: Review) -> None:
    settings, meta, target = review.cluster.settings.trust, bundle.metadata, bundle.spec.target
    if meta.namespace and not review.previous:
        may_create_bundle_target(review.cluster, meta.namespace).require()
    for index, source in enumerate(bundle.spec.sources):
        where = f"spec.sources[{index}]"
        if target and _feeds_on(source, target, meta.name):
            raise Denied(
                f"{where} is the bundle's own target, so no certificate could ever leave it. Name the target otherwise."
            )
    if target:
        _check_target(target, settings.secret_targets)
    if isinstance(bundle, NamespacedBundle) and bundle.spec.restart_workloads:
        restarts_are_served(review.cluster.settings, bundle).require()
    await require_needs(bundle, review)
    texts = {
        f"spec.sources[{index}].inLine": each.in_line for index, each in enumerate(bundle.spec.sources) if each.in_line
    }
    if texts:
        await review.cluster.in_thread(lambda cluster: _check_in_line(texts))


def _check_in_line(texts: Mapping[str, str]) -> None:
    for where, text in texts.items():
        if isinstance(found := scanned(text.encode(), where), Outcome):
            raise Denied(found.message)


def _feeds_on(source: Source, target: Target, bundle: str) -> bool:
    if name := source.trust_manager_bundle:
        return target.config_map is not None and name == (target.config_map.name or bundle)
    if source.objects is None or (written := target.objects.get(source.objects[0])) is None:
        return False
    chosen = source.objects[1]
    if chosen.selector is None:
        return chosen.name == (written.name or bundle)
    # A selector that only excludes matches any target; the planner leaves the target out of it.
    labels = {**written.metadata.labels, MANAGED: FEATURE}
    return bool(chosen.selector.required_keys) and chosen.selector.matches(labels)


def _check_target(target: Target, secret_targets: bool) -> None:
    formats = target.additional_formats
    stores = [each.key for each in (formats.jks, formats.pkcs12) if each] if formats else []
    for resource, each in target.objects.items():
        if why := why_not_writable(resource, secret_targets):
            raise Denied(why)
        if len({each.key, *stores}) <= len(stores):
            raise Denied("two formats of the target have the same key. Give each its own.")
        if reserved := [
            key for key in (*each.metadata.labels, *each.metadata.annotations) if key.startswith(_RESERVED)
        ]:
            raise Denied(f"the target's metadata sets {reserved[0]}, which is reserved. Leave it out.")
