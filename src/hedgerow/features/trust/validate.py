"""What is refused when a bundle is written.

An edit is refused only for a fault that it brings. A stored bundle may be older than a rule, or than a setting.
"""

from collections.abc import Iterator, Mapping

from hedgerow.api.labels import MANAGED, PREFIX
from hedgerow.api.selectors import Selector
from hedgerow.api.settings import Settings
from hedgerow.api.trust import (
    CLUSTER_TRUST_BUNDLES,
    LONGEST_ANNOTATIONS,
    TRUST_MANAGER,
    BundleSource,
    GlobalBundle,
    NamespacedBundle,
    Target,
    TargetMetadata,
)
from hedgerow.authz.authors import require_effects
from hedgerow.authz.bundles import (
    may_create_bundle_target,
    may_read_cluster_trust_bundles,
    may_write_cluster_trust_bundle,
)
from hedgerow.authz.review import Denied, Review
from hedgerow.authz.workloads import restarts_are_served
from hedgerow.features.trust.bundles import why_not_writable
from hedgerow.features.trust.cluster_bundles import NOT_SERVED
from hedgerow.features.trust.sources import FEATURE, scanned
from hedgerow.kube.objects import LAST_APPLIED
from hedgerow.model.problem import Outcome

Bundle = GlobalBundle | NamespacedBundle

_RESERVED = (PREFIX, f"{TRUST_MANAGER}/", "trust-manager.io/", LAST_APPLIED)
_LONGEST_KEY_PREFIX = 253
_OWN_TARGET = "is the bundle's own target, so no certificate could ever leave it. Name the target otherwise."


async def validate_bundle(bundle: Bundle, review: Review) -> None:
    settings, previous = review.cluster.settings, review.previous
    if bundle.metadata.namespace and not previous:
        may_create_bundle_target(review.cluster, bundle.metadata.namespace).require()
    stored = set(_faults(previous, settings)) if previous else set()
    if fault := next((each for each in _faults(bundle, settings) if each not in stored), None):
        raise Denied(fault)
    await require_effects(bundle, review)
    known = {source.in_line for source in previous.spec.sources} if previous else set()
    texts = {
        f"spec.sources[{index}].inLine": each.in_line
        for index, each in enumerate(bundle.spec.sources)
        if each.in_line and each.in_line not in known
    }
    if texts:
        await review.cluster.in_thread(lambda cluster: _check_in_line(texts))
    if _uses_cluster_trust_bundles(bundle) and not await review.is_served(CLUSTER_TRUST_BUNDLES):
        review.warn(NOT_SERVED.message)


def _check_in_line(texts: Mapping[str, str]) -> None:
    for where, text in texts.items():
        if isinstance(found := scanned(text.encode(), where), Outcome):
            raise Denied(found.message)


def _faults(bundle: Bundle, settings: Settings) -> Iterator[str]:
    """None names a position in the list of sources, so a fault reads the same after another source is added."""
    sources, target = bundle.spec.sources, bundle.spec.target
    if all(source.use_default_cas is False for source in sources):
        yield "it has no source but useDefaultCAs: false, which adds nothing. Add one."
    if sum(source.use_default_cas is not None for source in sources) > 1:
        yield "useDefaultCAs is in more than one of its sources. Give it once."
    for source in sources:
        if source.objects:
            yield from _selector_faults(source.objects[1].selector)
        if target and (which := _feeding_on_target(bundle, source, target)):
            yield f"its source {which} {_OWN_TARGET}"
    if target:
        yield from _target_faults(target, settings)
    if isinstance(bundle, GlobalBundle):
        yield from _global_faults(bundle, settings)
    elif bundle.spec.restart_workloads and not (decision := restarts_are_served(settings, bundle)).allowed:
        yield str(decision)


def _feeding_on_target(bundle: Bundle, source: BundleSource, target: Target) -> str | None:
    """Names the source, if it reads what the bundle writes."""
    own = bundle.metadata.name
    if name := source.trust_manager_bundle:
        return f"configmaps/{name}" if target.config_map and name == (target.config_map.name or own) else None
    if source.objects is None or (written := target.objects.get(source.objects[0])) is None:
        return None
    resource, chosen = source.objects
    # As in trust-manager, a GlobalBundle may be named like a source of another key, or select by its target's labels.
    # The planner writes no target over that source, and leaves the target out of what is selected.
    if chosen.selector is None:
        clashes = chosen.name == (written.name or own) and (bundle.namespaced or chosen.key == written.key)
        return f"{resource}/{chosen.name}" if clashes else None
    labels = {**written.metadata.labels, MANAGED: FEATURE}
    required = chosen.selector.required_keys  # a selector that only excludes matches any target
    clashes = bundle.namespaced and bool(required) and chosen.selector.matches(labels)
    return f"with the label {required[0]}" if clashes else None


def _target_faults(target: Target, settings: Settings) -> Iterator[str]:
    formats = target.additional_formats
    stores = [each.key for each in (formats.jks, formats.pkcs12) if each] if formats else []
    if stores and not target.objects:
        yield "additionalFormats go into a ConfigMap or a Secret. Add one to the target, or leave them out."
    for resource, each in target.objects.items():
        if why := why_not_writable(resource, settings.trust.secret_targets):
            yield why
        if len({each.key, *stores}) <= len(stores):
            yield "two formats of the target have the same key. Give each its own."
        yield from _metadata_faults(each.metadata)


def _global_faults(bundle: GlobalBundle, settings: Settings) -> Iterator[str]:
    target = bundle.spec.target
    yield from _selector_faults(target.namespace_selector if target else None)
    written = target.cluster_trust_bundle if target else None
    if written:
        if not (decision := may_write_cluster_trust_bundle(settings, written.signer_name)).allowed:
            yield str(decision)
        yield from _metadata_faults(written.metadata)
    for chosen in filter(None, (source.cluster_trust_bundle for source in bundle.spec.sources)):
        if not (decision := may_read_cluster_trust_bundles(settings)).allowed:
            yield str(decision)
        if written and chosen.name == (ref := written.ref(bundle.metadata.name)).name:
            yield f"its source {ref} {_OWN_TARGET}"
        yield from _selector_faults(chosen.selector)


def _metadata_faults(metadata: TargetMetadata) -> Iterator[str]:
    for key in (*metadata.labels, *metadata.annotations):
        if key.startswith(_RESERVED):
            yield f"the target's metadata sets {key}, which is reserved. Leave it out."
        yield from _key_faults(key)
    if sum(len(key) + len(value.encode()) for key, value in metadata.annotations.items()) > LONGEST_ANNOTATIONS:
        yield f"the target's annotations have more than {LONGEST_ANNOTATIONS:,} bytes together. Shorten them."


def _selector_faults(selector: Selector | None) -> Iterator[str]:
    for key in sorted(selector.keys) if selector else ():
        yield from _key_faults(key)


def _key_faults(key: str) -> Iterator[str]:
    """What the pattern of a key lets through, and Kubernetes does not."""
    if len(key.rpartition("/")[0]) > _LONGEST_KEY_PREFIX or key.endswith("\n") or not key.isascii():
        yield f"{key!r} is not a key: it is one line of ASCII, with a prefix of at most {_LONGEST_KEY_PREFIX} bytes."


def _uses_cluster_trust_bundles(bundle: Bundle) -> bool:
    if not isinstance(bundle, GlobalBundle):
        return False
    return any(each and each.cluster_trust_bundle for each in (*bundle.spec.sources, bundle.spec.target))
