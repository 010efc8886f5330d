"""HNC's propagation annotations, which narrow where a source flows."""

import re
from collections.abc import Mapping

from hedgerow.api.fields import DNS_LABEL, LABEL_KEY, LABEL_WORD
from hedgerow.api.marks import DEPTH_SUFFIX, PROPAGATE_PREFIX
from hedgerow.api.selectors import Requirement, Selector

LONGEST_ANNOTATION = 4096
EVERYWHERE = Selector()

_VALUE = f"(?:{LABEL_WORD})?"
_REQUIREMENT = re.compile(
    rf"!\s*(?P<absent>{LABEL_KEY})"
    rf"|(?P<key>{LABEL_KEY})(?:\s*(?P<sign>==?|!=)\s*(?P<value>{_VALUE})"
    rf"|\s+(?P<word>in|notin)\s*\((?P<values>[^()]*)\))?"
)
_COMMA_OUTSIDE_PARENTHESES = re.compile(r",(?![^(]*\))")


def reach_of(annotations: Mapping[str, str]) -> Selector | None:
    """Which namespaces get the source; None for none. Raises ValueError, naming the annotation."""
    texts = {name: annotations.get(PROPAGATE_PREFIX + name, "").strip() for name in ("none", "select", "treeSelect")}
    for name, text in texts.items():
        if len(text) > LONGEST_ANNOTATION:
            raise ValueError(f"{PROPAGATE_PREFIX}{name} is longer than {LONGEST_ANNOTATION} characters")
    if texts["none"].lower() in ("true", "t", "1"):
        return None
    if texts["none"].lower() not in ("", "false", "f", "0"):
        raise ValueError(f"{PROPAGATE_PREFIX}none is neither true nor false")
    requirements = (*_label_selector(texts["select"]), *_tree_selector(texts["treeSelect"]))
    return Selector(match_expressions=requirements) if requirements else EVERYWHERE


def _label_selector(text: str) -> list[Requirement]:
    return [_requirement(part.strip()) for part in _COMMA_OUTSIDE_PARENTHESES.split(text)] if text else []


def _requirement(text: str) -> Requirement:
    found = _REQUIREMENT.fullmatch(text)
    values = tuple(each.strip() for each in (found["values"] or found["value"] or "").split(",")) if found else ()
    if found is None or not all(re.fullmatch(_VALUE, each) for each in values):
        raise ValueError(f"{PROPAGATE_PREFIX}select is not a label selector at {text[:80]!r}")
    if found["absent"]:
        return Requirement(key=found["absent"], operator="DoesNotExist")
    if not (found["sign"] or found["word"]):
        return Requirement(key=found["key"], operator="Exists")
    negated = found["sign"] == "!=" or found["word"] == "notin"
    return Requirement(key=found["key"], operator="NotIn" if negated else "In", values=values)


def _tree_selector(text: str) -> list[Requirement]:
    parts = [part.strip() for part in text.split(",")] if text else []
    if not all(re.fullmatch(f"!?{DNS_LABEL}", part) for part in parts) or sum(part[0] != "!" for part in parts) > 1:
        raise ValueError(f"{PROPAGATE_PREFIX}treeSelect takes one namespace, and any number with ! in front")
    return [
        Requirement(key=part.lstrip("!") + DEPTH_SUFFIX, operator="DoesNotExist" if part[0] == "!" else "Exists")
        for part in parts
    ]
