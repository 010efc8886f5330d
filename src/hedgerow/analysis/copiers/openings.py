"""Where a copier's rule reaches namespaces that nobody named: all, by a pattern, or by a label that tenants can set."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.api.selectors import Selector
from hedgerow.authz.namespaces import is_protected
from hedgerow.model.decision import Decision, deny
from hedgerow.model.memory import MemorySnapshot

SHARE = "Name the receivers, or share it with an Export and Imports; `hedgerow convert` writes them."
_NAME_THEM = "Name the receivers in spec.namespaces, or choose them by a protected label."


class OpenBy(Enum):
    ALL = auto()
    PATTERN = auto()
    LABEL = auto()
    UNCLEAR = auto()


class CopierOpening(NamedTuple):
    by: OpenBy
    detail: str
    refusal: Decision


def openings_of(snapshot: MemorySnapshot, rule: CopyRule) -> Iterator[CopierOpening]:
    if rule.tool is Copier.REFLECTOR and rule.is_pushed:  # it stays within the rule that says who may ask
        return
    audience, fix = rule.narrowest, _NAME_THEM if rule.tool is Copier.EXTERNAL_SECRETS else SHARE
    may = "may reflect it" if rule.tool is Copier.REFLECTOR else f"may get it from {rule.tool}"
    if rule.unclear:
        yield CopierOpening(OpenBy.UNCLEAR, "unclear", deny(f"Who {may} is unclear: {rule.unclear}.", fix))
        return
    labels = list(unprotected_labels(snapshot, audience.selector or Selector()))
    only_rules_out = audience.selector is not None and not (audience.selector.required_keys or labels)
    if audience.is_everyone or only_rules_out:
        but = " that is not ruled out" if rule.none_of or only_rules_out else ""
        message = f"Any namespace{but} {may}, and so read it."
        if rule.is_pushed and not rule.condition:
            message = f"{rule.tool} copies it into every namespace{but}."
        yield CopierOpening(OpenBy.ALL, "all", deny(message, fix))
    if not audience.is_everyone:
        names = set(audience.names)
        for pattern in (pattern for pattern in audience.patterns if pattern not in names):
            yield CopierOpening(OpenBy.PATTERN, pattern, deny(f"Any namespace named to fit {pattern} {may}.", fix))
        yield from (CopierOpening(OpenBy.LABEL, key, refusal) for key, refusal in labels)


def unprotected_labels(snapshot: MemorySnapshot, selector: Selector) -> Iterator[tuple[str, Decision]]:
    fix = "Have it added to the chart's protectedLabels, or list names."
    if not snapshot.settings_are_known:
        fix += " If it is protected, pass the chart's values with --values."
    for key in sorted(selector.keys):
        if not is_protected(key, snapshot.settings):
            yield key, deny(f"It chooses namespaces by {key}, which whoever may label a namespace can set.", fix)
