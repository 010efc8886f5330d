"""What kubernetes-replicator, ClusterSecret and Kyverno copy: Exports, Imports and ClusterImports."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from hedgerow.analysis.convert.exports import CopiedSource, add_export, list_malformed
from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.copiers import replicator, survey
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.kube.objects import Ref
from hedgerow.model.memory import MemorySnapshot

_BY_HAND = "Write the Export and its Imports by hand."


@dataclass
class _Share:
    """The rules that copy the same keys of one source under one name, and so make one Export."""

    rules: list[CopyRule] = field(default_factory=list)
    pushed: set[Ref] = field(default_factory=set)
    pulled: set[Ref] = field(default_factory=set)


def convert_replicator(snapshot: MemorySnapshot, result: Conversion) -> None:
    for ref, meta in survey.metas(snapshot).items():
        if replicator.FROM in meta.annotations:
            source = replicator.source_of(ref, meta)
            if source is None or source.namespace == ref.namespace:
                result.fail(ref, "its replicate-from is not NAMESPACE/NAME of another namespace. Correct or remove it.")
    _convert(result, Copier.REPLICATOR)


def convert_cluster_secrets(snapshot: MemorySnapshot, result: Conversion) -> None:
    _convert(result, Copier.CLUSTER_SECRET)


def convert_kyverno(snapshot: MemorySnapshot, result: Conversion) -> None:
    _convert(result, Copier.KYVERNO)


def _convert(result: Conversion, tool: Copier) -> None:
    list_malformed(result)
    shares, others = list(_shares(result, tool)), len(result.manifests)
    claims = Counter(copy for share in shares for copy in share.pushed | share.pulled)
    for share in shares:
        rule, copies = share.rules[0], share.pushed | share.pulled
        if contested := sorted(copy for copy in copies if claims[copy] > 1):
            result.fail(rule.subject, f"something else is copied to {contested[0].path} too. Narrow or rename one.")
        elif rule.source in claims:
            result.fail(rule.subject, f"{rule.source} is itself a copy, which cannot be passed on. Share its source.")
        elif result.takes_part(rule.subject, rule.source.namespace) and result.may_export(rule.subject, rule.source):
            add_export(result, _source(share), copies)
    if len(result.manifests) > others:
        result.notes.append(
            f"Hedgerow does not take over the copies of {tool}: stop it, and delete each where a status says Conflict. "
            "A new copy has its source's type, and only the labels and annotations that the Export lists."
        )


def _shares(result: Conversion, tool: Copier) -> Iterator[_Share]:
    snapshot, shares = result.snapshot, dict[tuple[Ref, str, tuple[str, ...]], _Share]()
    permits = (rule for rule in snapshot.derive(survey.copy_rules) if rule.tool is tool and not rule.is_pushed)
    for rule, copies in (*survey.pushes(snapshot, tool), *((permit, list[Ref]()) for permit in permits)):
        if why := _obstacle(result, rule, copies):
            result.fail(rule.subject, f"in the rule {rule.name}, {why}" if rule.name else why)
        else:
            share = shares.setdefault((rule.source, rule.copy.name, rule.keys), _Share())
            share.rules.append(rule)
            share.pushed.update(copies)
    for source, target, is_allowed in survey.pulls(snapshot) if tool is Copier.REPLICATOR else ():
        if is_allowed and (source, source.name, ()) in shares:
            shares[source, source.name, ()].pulled.add(target)
            result.note(target, "its Import replaces it whole. Move any keys of its own, and stop applying it.")
        else:
            why = "is missing, is not translated, or does not allow this namespace. Its owner must write the Export."
            result.fail(target, f"its source {source.path} {why}")
    yield from shares.values()


def _obstacle(result: Conversion, rule: CopyRule, copies: list[Ref]) -> str | None:
    source = rule.source
    if why := rule.unclear or rule.condition:
        return f"{why}. {_BY_HAND}"
    if not source.namespace:
        return "it holds its values itself. Move them to a Secret, name that in valueFrom, and convert again."
    if source.resource in replicator.RBAC:
        return "Roles and RoleBindings are never shared. Let a tree pass it down, or write it in each namespace."
    if source.resource == "serviceaccounts":
        return "a ServiceAccount is not shared. Share its pull secrets, with imagePullSecretFor in their Imports."
    if source.resource not in result.settings.sharing.resources:
        return f"{source.resource} is not in the chart's sharing.resources. Add it, or let a tree pass it down."
    if rule.is_one_off:
        return "it copies once, and Hedgerow would pass on every later value. Set synchronize if that is meant."
    present = survey.metas(result.snapshot)
    lacking = next((copy for copy in copies if copy not in present), None)
    if rule.awaits_event and lacking:
        fix = "Convert from the cluster once it has one, or set generateExisting."
        return f"{lacking.namespace} is not known to have a copy, and Hedgerow would give it one. {fix}"
    return None


def _source(share: _Share) -> CopiedSource:
    first, served = share.rules[0], {copy.namespace for copy in share.pushed}
    permitted = {name for rule in share.rules if not rule.is_pushed for name in rule.narrowest.names}
    exceptions = [rule.all_but for rule in share.rules if rule.is_pushed and rule.all_but is not None]
    all_but = frozenset.intersection(*exceptions) - served if exceptions else None
    is_exact = all(rule.narrowest.is_exact for rule in share.rules)
    renamed = first.copy.name if first.copy.name != first.source.name else None
    return CopiedSource(first.source, permitted, share.pulled, share.pushed, all_but, is_exact, first.keys, renamed)
