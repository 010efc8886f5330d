"""The status and the warning Events of a bundle."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec.structs import asdict

from hedgerow.api.fields import seconds_of
from hedgerow.api.kind import MOST_LISTED, Reason
from hedgerow.api.trust import BundleStatus, GlobalBundle, GlobalTarget, NamespacedBundle, Notice, NoticeState
from hedgerow.authz.workloads import may_restart_for
from hedgerow.certstore.certificate import Certificate
from hedgerow.features.trust.bundles import BundleContent, Output, ended_by, global_output, namespaced_output
from hedgerow.features.trust.published import short_hash
from hedgerow.features.trust.sources import PUBLIC_ROOTS_VERSION
from hedgerow.model.conditions import ReadyCondition, copies_condition, copies_status, counted
from hedgerow.model.problem import PENDING, Outcome
from hedgerow.model.snapshot import Snapshot
from hedgerow.model.workloads import workloads_status

WARNING_AHEAD = timedelta(days=30)

Bundle = GlobalBundle | NamespacedBundle

_WARNINGS = {
    "Expiring": ("CertificateExpiring", "expires at {time}. Add its successor to the sources."),
    "Expired": ("CertificateExpired", "expired at {time}. Remove it from the sources, or set filterExpired."),
    "DroppedExpired": ("CertificateDropped", "expired at {time}, and is left out."),
    "DroppedNonCA": ("CertificateDropped", "is not a CA, and is left out."),
    "NotInKeyStores": ("CertificateDropped", "{cause}, and is left out of the key stores, or Java would read none."),
    "NotInClusterTrustBundle": ("CertificateDropped", "{cause}, and is left out of the ClusterTrustBundle."),
}


def bundle_status(view: Snapshot, bundle: Bundle) -> BundleStatus | None:
    meta = bundle.metadata
    output: Output | Outcome | None
    if bundle.namespaced:
        output = view.derive_soon(namespaced_output, meta.namespace, meta.name)
    else:
        output = view.derive(global_output, meta.name)
    copies = view.copies(bundle.ref)
    if not isinstance(output, Output) or copies is None or output.contents.problem == PENDING:
        return None
    contents, condition = output.contents, copies_condition(copies)
    unwritable = next(iter(output.problems), None)
    if contents.problem:
        is_kept = contents.certificates and contents.problem.reason is not Reason.FROZEN  # which says so itself
        kept = " The last good output is kept." if is_kept else ""
        condition = ReadyCondition(contents.problem.reason, contents.problem.message + kept)
    elif unwritable == PENDING:
        return None
    elif problem := unwritable or contents.refusal:
        condition = ReadyCondition(*problem)
    elif condition.ready:
        message = f"{counted(len(contents.certificates), 'certificate')}; {condition.message}"
        condition = ReadyCondition(Reason.PLACED, message, ready=True)
    notices = list(_notices(view, bundle, contents))
    return BundleStatus(
        **asdict(copies_status(condition, copies)),
        source_bytes=output.source_bytes,
        certificate_count=len(contents.certificates),
        earliest_expiry=_time(min(certificate.not_after for certificate in contents.certificates))
        if contents.certificates
        else None,
        notices=tuple(notices[:MOST_LISTED]),
        notice_count=len(notices),
        default_ca_version=PUBLIC_ROOTS_VERSION
        if any(source.use_default_cas for source in bundle.spec.sources)
        else None,
        workloads=workloads_status(view, copies) if may_restart_for(view, [bundle.ref]).allowed else None,
    )


def _notices(view: Snapshot, bundle: Bundle, contents: BundleContent) -> Iterator[Notice]:
    """Upcoming expiries come first, so that the cap on the list cannot hide them."""

    def latest_first(certificates: set[Certificate]) -> list[Certificate]:
        return sorted(certificates, key=lambda each: (each.not_after, each.sha256), reverse=True)

    expired = ended_by(view, contents.certificates)
    for each in latest_first(ended_by(view, contents.certificates, WARNING_AHEAD)):
        state: NoticeState = "Expired" if each in expired else "Expiring"
        yield Notice(subject=each.subject, sha256=each.sha256, state=state, time=_time(each.not_after))
    for each in latest_first(set(contents.dropped)):
        state = "DroppedNonCA" if bundle.spec.filter_non_ca and not each.is_ca else "DroppedExpired"
        yield Notice(subject=each.subject, sha256=each.sha256, state=state, time=_time(each.not_after))
    yield from _left_out(bundle, contents)
    retention = timedelta(seconds=seconds_of(bundle.spec.retain_removed_for))
    for certificate in contents.certificates:
        if since := contents.removed.get(short_hash(certificate)):
            yield Notice(
                subject=certificate.subject, sha256=certificate.sha256, state="Retained", time=_time(since + retention)
            )


def _left_out(bundle: Bundle, contents: BundleContent) -> Iterator[Notice]:
    """Those that are in the PEM bundle, and that another of its formats cannot hold."""
    target = bundle.spec.target
    for each in contents.certificates if target else ():
        causes: dict[NoticeState, str] = {}
        if target and target.additional_formats:
            causes["NotInKeyStores"] = each.unfit_for_java
        if isinstance(target, GlobalTarget) and target.cluster_trust_bundle:
            causes["NotInClusterTrustBundle"] = each.unfit_for_kubernetes
        for state, cause in causes.items():
            if cause:
                time = _time(each.not_after)
                yield Notice(subject=each.subject, sha256=each.sha256, state=state, time=time, cause=cause)


def new_warnings(old: BundleStatus, new: BundleStatus) -> Iterator[tuple[str, str]]:
    """Only notices that the old status lacks, so that a restart does not repeat an Event."""
    for notice in new.notices:
        if notice not in old.notices and notice.state in _WARNINGS:
            reason, text = _WARNINGS[notice.state]
            yield reason, f"{notice.subject} ({notice.sha256[:8]}) {text.format(time=notice.time, cause=notice.cause)}"


def _time(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")
