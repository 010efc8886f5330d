"""HNC's propagation annotations, which narrow where a source flows."""

import re
from collections.abc import Mapping

from hedgerow.api.fields import DNS_LABEL
from hedgerow.api.labels import DEPTH_SUFFIX, PROPAGATE_PREFIX
from hedgerow.api.selectors import Requirement, Selector, requirements_in

LONGEST_ANNOTATION = 4096
EVERYWHERE = Selector()


def propagation_selector(annotations: Mapping[str, str]) -> Selector | None:
    """Which namespaces get the source; None for none. Raises ValueError, naming the annotation."""
    texts = {name: annotations.get(PROPAGATE_PREFIX + name, "").strip() for name in ("none", "select", "treeSelect")}
    for name, text in texts.items():
        if len(text) > LONGEST_ANNOTATION:
            raise ValueError(f"{PROPAGATE_PREFIX}{name} is longer than {LONGEST_ANNOTATION} characters")
    if texts["none"].lower() in ("true", "t", "1"):
        return None
    if texts["none"].lower() not in ("", "false", "f", "0"):
        raise ValueError(f"{PROPAGATE_PREFIX}none is neither true nor false")
    requirements = (
        *requirements_in(texts["select"], f"{PROPAGATE_PREFIX}select"),
        *_tree_selector(texts["treeSelect"]),
    )
    return Selector(match_expressions=requirements) if requirements else EVERYWHERE


def _tree_selector(text: str) -> list[Requirement]:
    parts = [part.strip() for part in text.split(",")] if text else []
    if not all(re.fullmatch(f"!?{DNS_LABEL}", part) for part in parts) or sum(part[0] != "!" for part in parts) > 1:
        raise ValueError(f"{PROPAGATE_PREFIX}treeSelect takes one namespace, and any number with ! in front")
    return [
        Requirement(key=part.lstrip("!") + DEPTH_SUFFIX, operator="DoesNotExist" if part[0] == "!" else "Exists")
        for part in parts
    ]
