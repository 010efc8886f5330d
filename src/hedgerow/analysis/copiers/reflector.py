"""Parses Reflector's annotations as Reflector does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from hedgerow.analysis.copiers.audience import Audience, annotation, by_patterns
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.api.labels import REFLECTOR_PREFIX, REFLECTS
from hedgerow.api.paths import At
from hedgerow.api.selectors import Requirement, Selector, requirements_in
from hedgerow.kube.objects import Meta, Ref

RESOURCES = ("secrets", "configmaps")

ALLOWED_AT: At = ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed")
NAMESPACES_AT: At = ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed-namespaces")
SELECTOR_AT: At = ("metadata", "annotations", f"{REFLECTOR_PREFIX}reflection-allowed-namespaces-selector")

_REQUIREMENT = re.compile(r"(?:[^,(]|\([^)]*\)?)+")


def rules(ref: Ref, meta: Meta) -> Iterator[CopyRule]:
    rule = CopyRule(Copier.REFLECTOR, ref, NAMESPACES_AT, ref, ref, is_pushed=False)
    try:
        audience = allowed(meta)
    except ValueError as error:
        yield rule._replace(unclear=str(error))
        return
    if audience:
        yield rule._replace(all_of=(audience,))
        with suppress(ValueError):  # the first rule already covers all that this one could
            if not reflects(meta) and (mirrored := automatic(meta)):
                yield rule._replace(all_of=(audience, mirrored), is_pushed=True)


def allowed(meta: Meta) -> Audience | None:
    """Who may reflect this source; None if nobody. Raises ValueError."""
    return _audience(meta, "reflection-allowed", "reflection-allowed-namespaces")


def automatic(meta: Meta) -> Audience | None:
    """Which of the allowed namespaces get a mirror automatically."""
    return _audience(meta, "reflection-auto-enabled", "reflection-auto-namespaces")


def reflects(meta: Meta) -> tuple[str, str] | None:
    """The namespace and name of a mirror's source. Reflector takes an object with any other value for a source."""
    parts = [part.strip() for part in meta.annotations.get(REFLECTS, "").split("/")]
    return ("".join(parts[:-1]), parts[-1]) if len(parts) <= 2 and all(parts) else None


def is_automatic_mirror(meta: Meta) -> bool:
    return meta.annotations.get(f"{REFLECTOR_PREFIX}auto-reflects", "").strip().lower() == "true"


def _audience(meta: Meta, switch: str, field: str) -> Audience | None:
    text = partial(annotation, meta, REFLECTOR_PREFIX)
    if text(switch).lower() != "true":
        return None
    selector = _selector(text(f"{field}-selector"), f"{field}-selector")
    patterns = tuple(part.strip() for part in text(field).split(",") if part.strip())
    if text(field) and not (patterns or selector):  # only commas, which match nothing
        return None
    return by_patterns(patterns, field, selector)


def _selector(text: str, where: str) -> Selector | None:
    """Unlike kubectl, Reflector drops empty requirements and values, and keeps only the last `=` of each key."""
    requirements: dict[str | int, Requirement] = {}
    for index, part in enumerate(filter(None, map(str.strip, _REQUIREMENT.findall(text)))):
        head, parenthesis, rest = part.partition("(")
        values = ",".join(filter(None, rest.removesuffix(")").split(",")))
        if parenthesis and not (values and rest.endswith(")")):
            raise ValueError(f"{where} is not a label selector at {part[:80]!r}")
        for requirement in requirements_in(f"{head}({values})" if parenthesis else part, where):
            requirements[requirement.key if requirement.operator == "In" and not parenthesis else index] = requirement
    if text and not requirements:
        raise ValueError(f"{where} has nothing but commas")
    return Selector(match_expressions=tuple(requirements.values())) if requirements else None
