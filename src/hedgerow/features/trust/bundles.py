"""From a bundle's sources to what it publishes now: gathered, retained, filtered and rendered."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple, cast

import msgspec

from hedgerow.api.fields import seconds_of
from hedgerow.api.kind import Reason
from hedgerow.api.trust import (
    GLOBAL_ORIGIN,
    TRUST_MANAGER,
    BundleOptions,
    Formats,
    GlobalBundle,
    GlobalSource,
    NamespacedBundle,
    Target,
    TargetObject,
)
from hedgerow.authz.access import is_in_force
from hedgerow.authz.bundles import may_include, may_publish
from hedgerow.certstore.certificate import Certificate
from hedgerow.certstore.stores import pem
from hedgerow.features.trust.cluster_bundles import content_for, read_cluster_trust_bundles, why_not_written
from hedgerow.features.trust.formats import LARGEST_OUTPUT, Files, render, too_large
from hedgerow.features.trust.published import LastPublished, annotations_for, last_published, short_hash
from hedgerow.features.trust.sources import (
    FEATURE,
    Found,
    joined,
    read_source,
    read_trust_manager_bundle,
    unless_optional,
)
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.decision import Decision
from hedgerow.model.desired import Content, Origin, fingerprint
from hedgerow.model.limits import whole_kibibytes
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot

_RENDERED_AT_ONCE = 16 << 10  # bytes of certificates; more goes to a worker thread


class BundleContent(NamedTuple):
    """What a bundle holds at this moment."""

    certificates: tuple[Certificate, ...] = ()
    dropped: tuple[Certificate, ...] = ()  # by a filter
    removed: Mapping[str, datetime] = {}  # retained ones
    problem: Outcome | None = None
    refusal: Outcome | None = None  # of a bundleRef, which contributes nothing; the rest is published


class Output(NamedTuple):
    bundle: Ref
    because: Decision
    origin: Origin
    contents: BundleContent
    # By resource: the target's name, and its content or why there is none. What is there then stays.
    targets: Mapping[str, tuple[str, Content | Outcome]]
    record: tuple[Ref, Content | Outcome] | None = None
    source_bytes: int = 0
    cluster_target: tuple[Ref, Content | Outcome] | None = None  # a ClusterTrustBundle

    @property
    def problems(self) -> list[Outcome]:
        """Why some of its targets are not written."""
        everything = (*self.targets.values(), *([self.cluster_target] if self.cluster_target else []))
        return [content for _, content in everything if isinstance(content, Outcome)]


def global_output(view: Snapshot, name: str) -> Output | None:
    bundle = view.get(GlobalBundle, "", name)
    if bundle is None or bundle.metadata.deletion_timestamp or (in_force := is_in_force(view, bundle)).denied:
        return None
    home, own = view.settings.trust.namespace, Origin(FEATURE, f"{GLOBAL_ORIGIN}/{name}")
    record = Ref("configmaps", home, f"hedgerow-bundle-{name[:200].rstrip('.-')}-{fingerprint(name)}")
    sources = (_global_source(view, source, own) for source in bundle.spec.sources)
    contents = _bundle_content(
        view, bundle.spec, joined(sources) if in_force.allowed else in_force.outcome, record, own
    )
    kept: Content | Outcome = contents.problem or PENDING
    if contents.certificates and len(text := pem(contents.certificates)) <= LARGEST_OUTPUT:
        kept = Content.build(own, {"data": {"published.pem": text}}, {}, annotations_for(contents.removed))
    elif contents.certificates:
        kept = too_large(len(text))
    output = _output(view, bundle, own, contents)._replace(record=(record, kept))
    if target := bundle.spec.target and bundle.spec.target.cluster_trust_bundle:
        obstacle = why_not_written(view, target) or (None if contents.certificates else contents.problem or PENDING)
        content = obstacle or content_for(target, own, contents.certificates)
        output = output._replace(cluster_target=(target.ref(name), content))
    return output if in_force.allowed else _unwritten(output, in_force.outcome)


def _unwritten(output: Output, why: Outcome) -> Output:
    """All that it has written stays as it is."""
    return output._replace(
        targets={resource: (name, why) for resource, (name, _) in output.targets.items()},
        record=output.record and (output.record[0], why),
        cluster_target=output.cluster_target and (output.cluster_target[0], why),
    )


def _global_source(view: Snapshot, source: GlobalSource, own: Origin) -> Found:
    if source.cluster_trust_bundle:
        return read_cluster_trust_bundles(view, source.cluster_trust_bundle, own, source.optional)
    return read_source(view, source, view.settings.trust.namespace, own, set())


def namespaced_output(view: Snapshot, namespace: str, name: str) -> Output | None:
    """Call it through `derive_soon`."""
    bundle = view.get(NamespacedBundle, namespace, name)
    if bundle is None or bundle.metadata.deletion_timestamp or (in_force := is_in_force(view, bundle)).denied:
        return None
    own, because = Origin(FEATURE, bundle.ref.path), may_publish(view, bundle)
    parts: list[Found] = []
    refusal = withdrawn = None
    read: set[Ref] = set()
    for source in bundle.spec.sources:
        if source.bundle_ref is None:
            parts.append(read_source(view, source, namespace, own, read))
            continue
        optional = source.optional or source.bundle_ref.optional
        consent = None  # trust-manager's bundle is a ConfigMap of this namespace, so nothing crosses
        if source.bundle_ref.group == TRUST_MANAGER:
            included = read_trust_manager_bundle(view, namespace, source.bundle_ref.name)
        else:
            consent = may_include(view, source.bundle_ref.name, namespace)
            included = _included(view, source.bundle_ref.name, consent)
        if isinstance(included, Outcome) and included.reason is Reason.FORBIDDEN:
            withdrawn, refusal = included, refusal or (None if optional else included)
            continue
        parts.append(unless_optional(included, optional))
        if consent is not None and consent.allowed:
            because &= consent
        elif consent is not None:
            refusal = refusal or consent.outcome
    found = joined(parts)
    if withdrawn and found == ():  # no certificate is left and consent has ended, so delete the target
        return _output(view, bundle, own, BundleContent(refusal=withdrawn))._replace(targets={})
    resource, target = next(iter(bundle.spec.target.objects.items()))
    record = Ref(resource, namespace, target.name or name)
    contents = _bundle_content(view, bundle.spec, found if in_force.allowed else in_force.outcome, record, own)
    size = whole_kibibytes(sum(view.size(each) for each in read if view.meta(each)))
    output = _output(view, bundle, own, contents._replace(refusal=refusal))
    output = output._replace(source_bytes=size, because=because)
    return output if in_force.allowed else _unwritten(output, in_force.outcome)


def _included(view: Snapshot, name: str, consent: Decision) -> Found:
    """The certificates of a GlobalBundle. A frozen one gives what it last published."""
    output = None if consent.denied else view.derive(global_output, name)
    if output is None:
        return consent.outcome
    # Its last good content is used while its sources are broken. Only its owner sees the error.
    problem = output.contents.problem
    unavailable = Outcome(Reason.INVALID_SOURCE, f"GlobalBundle {name} has published nothing. Ask its owner.")
    return output.contents.certificates or (PENDING if problem == PENDING else unavailable)


def _bundle_content(view: Snapshot, spec: BundleOptions, found: Found, record_at: Ref, own: Origin) -> BundleContent:
    if found == PENDING:
        return BundleContent(problem=PENDING)
    problem = found if isinstance(found, Outcome) else None
    current = {} if isinstance(found, Outcome) else {each.sha256: each for each in found}
    if not (problem or _passing(view, spec, current.values())):
        what = "Every certificate is dropped by a filter" if current else "The sources hold no certificate"
        problem = Outcome(Reason.INVALID_SOURCE if current else Reason.SOURCE_NOT_FOUND, f"{what}. Add one.")
    retention = timedelta(seconds=seconds_of(spec.retain_removed_for))
    record = view.derive_soon(last_published, record_at, own) if problem or retention else LastPublished()
    if isinstance(record, Outcome):  # what it has published stays as it is
        return BundleContent(problem=record if record == PENDING else problem or record)
    removed: dict[str, datetime] = {}
    for certificate in record.certificates:
        if certificate.sha256 in current and not problem:
            continue
        since = record.removed.get(short_hash(certificate))
        if since is None and not problem:
            since = view.first_asked((own, certificate.sha256))
        if since is None or not view.passed(since + retention):
            current[certificate.sha256] = certificate
            removed |= {short_hash(certificate): since} if since else {}
    candidates = sorted(current.values())
    published = _passing(view, spec, candidates)
    if problem and not published:  # better a stale bundle than an empty one, which nothing can load
        return BundleContent(record.certificates, tuple(candidates), record.removed, problem)
    removed = {key: removed[key] for key in map(short_hash, published if removed else ()) if key in removed}
    passed = {each.sha256 for each in published}
    return BundleContent(
        published, tuple(candidate for candidate in candidates if candidate.sha256 not in passed), removed, problem
    )


def _passing(view: Snapshot, spec: BundleOptions, certificates: Iterable[Certificate]) -> tuple[Certificate, ...]:
    kept = [certificate for certificate in certificates if certificate.is_ca or not spec.filter_non_ca]
    expired = ended_by(view, kept) if spec.filter_expired else set()
    return tuple(each for each in kept if each not in expired) if expired else tuple(kept)


def ended_by(view: Snapshot, certificates: Iterable[Certificate], margin: timedelta = timedelta()) -> set[Certificate]:
    """Those that expire within `margin`. Asks the clock only about the next, so that one timer serves all."""
    ended = set()
    for certificate in sorted(certificates, key=lambda each: each.not_after):
        if certificate.not_after.year > 1970 and not view.passed(certificate.not_after - margin):
            break
        ended.add(certificate)
    return ended


def _output(view: Snapshot, bundle: GlobalBundle | NamespacedBundle, own: Origin, contents: BundleContent) -> Output:
    meta, target = bundle.metadata, bundle.spec.target
    targets = (
        {
            resource: (each.name or meta.name, _content(view, resource, each, target, own, contents))
            for resource, each in target.objects.items()
        }
        if target
        else {}
    )
    return Output(bundle.ref, may_publish(view, bundle), own, contents, targets)


def _content(
    view: Snapshot, resource: str, each: TargetObject, target: Target, own: Origin, contents: BundleContent
) -> Content | Outcome:
    if why := why_not_writable(resource, view.settings.trust.secret_targets):
        return Outcome(Reason.FORBIDDEN, why)
    if not contents.certificates:
        return contents.problem or contents.refusal or PENDING
    annotations = each.metadata.annotations | annotations_for(contents.removed)
    certificates, formats = contents.certificates, target.additional_formats
    build = partial(_built, resource, each, formats, own, certificates, annotations)
    size = sum(len(one.der) for one in certificates)
    if size > LARGEST_OUTPUT:
        return too_large(size * 4 // 3)
    if size <= _RENDERED_AT_ONCE and not (formats and formats.pkcs12 and formats.pkcs12.password):
        return build()
    hashes = hashlib.sha256("".join(one.sha256 for one in certificates).encode())
    hashes.update(msgspec.json.encode((resource, each, formats, own, annotations), order="sorted"))
    is_global = own.namespace == GLOBAL_ORIGIN  # one body then serves many targets
    return view.compute(
        "" if is_global else own.namespace, hashes.digest(), build if is_global else partial(_digested, build)
    )


def _built(
    resource: str,
    each: TargetObject,
    formats: Formats | None,
    own: Origin,
    certificates: tuple[Certificate, ...],
    annotations: Mapping[str, str],
) -> Content | Outcome:
    files = render(certificates, formats)
    if files.size > LARGEST_OUTPUT:
        return too_large(files.size)
    return Content.build(own, _fields(resource, each.key, files), each.metadata.labels, annotations)


def _digested(build: Callable[[], Content | Outcome]) -> Content | Outcome:
    """Keeps only the digest, or a tenant's many bundles would each hold a megabyte."""
    built = build()
    return Content(built.digest, lambda: cast(Content, build()).body) if isinstance(built, Content) else built


def why_not_writable(resource: str, secret_targets: bool) -> str | None:
    allowed = resource != "secrets" or secret_targets
    return (
        None if allowed else "target.secret is off in this cluster. Use a ConfigMap, or have trust.secretTargets set."
    )


def _fields(resource: str, key: str, files: Files) -> Json:
    def encoded(values: Mapping[str, bytes]) -> dict[str, str]:
        return {name: base64.b64encode(value).decode() for name, value in values.items()}

    if resource == "secrets":
        return {"type": "Opaque", "data": encoded({key: files.pem.encode(), **files.stores})}
    return {"data": {key: files.pem}, "binaryData": encoded(files.stores)}
