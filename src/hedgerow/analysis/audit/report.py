"""The result of an audit: each finding with its place, and the findings grouped by cause."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from hedgerow.analysis.audit.findings import CONSEQUENCES, AuditRule, Cause, Finding, Severity
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import fingerprint

rank = get_args(Severity).index


@dataclass
class Reported:
    finding: Finding
    file: str  # empty for the cluster
    line: int
    annotation: str  # the object's own, which may ask to ignore it
    clusters: list[str] = field(default_factory=list)  # that have it; "" stands for no cluster in particular
    suppressed: str = ""  # the reason
    suppressed_in_source: bool = False
    id: str = field(init=False)

    def __post_init__(self) -> None:
        self.id = self.finding.id

    @property
    def named_clusters(self) -> list[str]:
        return sorted(filter(None, self.clusters))


class Group(NamedTuple):
    rule: AuditRule
    severity: Severity
    cause: Cause
    entries: list[Reported]

    @property
    def id(self) -> str:
        return f"{self.rule.slug}-all-{fingerprint((self.severity, self.cause.summary))}"

    @property
    def words(self) -> Cause:
        """A finding's own words are the more exact, where they hold for all."""
        first, fixes = self.entries[0].finding, {entry.finding.fix for entry in self.entries}
        summary = first.message if len(self.entries) == 1 else self.cause.summary
        return Cause(summary, first.fix if len(fixes) == 1 else self.cause.fix)


@dataclass
class Report:
    entries: list[Reported]
    problems: list[str]  # what could not be read
    objects: int
    clusters: list[str] = field(default_factory=list)
    elsewhere: list[str] = field(default_factory=list)  # what the files do not hold, or never apply
    not_understood: dict[str, set[Ref]] = field(default_factory=dict)  # the objects, mostly by resource
    accepted: list[str] = field(default_factory=list)  # the problems that the baseline has too

    @property
    def standing(self) -> list[Reported]:
        return [entry for entry in self.entries if not entry.suppressed]

    def add_not_understood(self, found: Iterable[tuple[str, Ref]]) -> None:
        for what, ref in found:
            self.not_understood.setdefault(what, set()).add(ref)

    @property
    def unknowns(self) -> list[tuple[str, int]]:
        """With their counts, the most frequent first."""
        return sorted(
            ((what, len(refs)) for what, refs in self.not_understood.items()), key=lambda pair: (-pair[1], pair)
        )

    def fails(self, least: Severity) -> bool:
        is_grave = any(rank(each.finding.severity) <= rank(least) for each in self.standing)
        return is_grave or len(self.problems) > len(self.accepted)


def groups_of(entries: Iterable[Reported]) -> list[Group]:
    """Worst first. Within a severity the rules take turns, so that one does not push the others off the screen."""
    found: dict[tuple[AuditRule, Severity, str], Group] = {}
    for entry in entries:
        rule, severity, cause = entry.finding.rule, entry.finding.severity, entry.finding.cause
        found.setdefault((rule, severity, cause.summary), Group(rule, severity, cause, [])).entries.append(entry)
    turns, order, keyed = Counter[tuple[AuditRule, Severity]](), list(CONSEQUENCES), []
    for group in sorted(found.values(), key=lambda each: (-len(each.entries), each.cause.summary)):
        turns[group.rule, group.severity] += 1
        keyed.append(((rank(group.severity), turns[group.rule, group.severity], order.index(group.rule)), group))
    return [group for _, group in sorted(keyed, key=lambda each: each[0])]
