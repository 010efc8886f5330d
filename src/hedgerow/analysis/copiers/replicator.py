"""Parses the annotations of mittwald's kubernetes-replicator as it does."""

import re
from collections.abc import Callable, Iterator

from hedgerow.analysis.copiers.audience import Audience, annotation, by_patterns, to_the_end
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.api.paths import At
from hedgerow.api.selectors import Selector, requirements_in
from hedgerow.kube.objects import Meta, Ref
from hedgerow.kube.rbac import Role, RoleBinding

RBAC = (Role.resource, RoleBinding.resource)
RESOURCES = ("secrets", "configmaps", "serviceaccounts", *RBAC)

_PREFIX = "replicator.v1.mittwald.de/"
FROM = f"{_PREFIX}replicate-from"
FROM_AT: At = ("metadata", "annotations", FROM)

_TRUE = ("1", "t", "T", "true", "True", "TRUE")  # to Go
_LOOKAROUND = re.compile(r"\(\?<?[=!]")  # which Go does not compile, so the pattern matches nothing


def rules(ref: Ref, meta: Meta) -> Iterator[CopyRule]:
    fields: dict[str, Callable[[Meta, str], Audience | None]] = {"replication-allowed-namespaces": _allowed}
    if FROM not in meta.annotations:  # what was pulled is not pushed on
        fields |= {"replicate-to": _listed, "replicate-to-matching": _matching}
    for key, audience_of in fields.items():
        if _PREFIX + key not in meta.annotations:
            continue
        at = ("metadata", "annotations", _PREFIX + key)
        rule = CopyRule(Copier.REPLICATOR, ref, at, ref, ref, is_pushed=audience_of is not _allowed)
        try:
            if audience := audience_of(meta, key):
                yield rule._replace(all_of=(audience,))
        except ValueError as error:
            yield rule._replace(unclear=str(error))


def source_of(ref: Ref, meta: Meta) -> Ref | None:
    """What that object asks to be filled from."""
    namespace, _, name = meta.annotations.get(FROM, "").partition("/")
    return Ref(ref.resource, namespace, name) if namespace and name else None


def _allowed(meta: Meta, key: str) -> Audience | None:
    return _listed(meta, key) if annotation(meta, _PREFIX, "replication-allowed") in _TRUE else None


def _listed(meta: Meta, key: str) -> Audience | None:
    written = (part.strip().removeprefix("^").removesuffix("$") for part in annotation(meta, _PREFIX, key).split(","))
    patterns = [_between_anchors(pattern) for pattern in written if pattern and not _LOOKAROUND.search(pattern)]
    return by_patterns(patterns, key) if patterns else None


def _between_anchors(pattern: str) -> str:
    """It adds ^ and $ without a group. So a leading * undoes the ^, and `a|b` is whatever starts in a or ends in b."""
    pattern = f".{pattern}" if pattern.startswith("*") else pattern
    return f".*(?:^{pattern}$).*" if "|" in re.sub(r"\([^()]*\)", "", pattern) else to_the_end(pattern)


def _matching(meta: Meta, key: str) -> Audience:
    requirements = tuple(requirements_in(annotation(meta, _PREFIX, key), key))
    return Audience((), Selector(match_expressions=requirements) if requirements else None)
