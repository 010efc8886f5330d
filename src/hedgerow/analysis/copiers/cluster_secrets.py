"""The two kinds that put one Secret into many namespaces: ClusterSecret and ClusterExternalSecret."""

from collections.abc import Iterator

from hedgerow.analysis.copiers.audience import Audience, by_patterns, by_selector, texts
from hedgerow.analysis.copiers.rules import Copier, CopyRule
from hedgerow.api.fields import is_namespace_name
from hedgerow.api.paths import found_at, spelled, steps_of, value_at
from hedgerow.kube.objects import Json, Ref

CLUSTER_SECRETS = "clustersecrets.clustersecret.io"
CLUSTER_EXTERNAL_SECRETS = "clusterexternalsecrets.external-secrets.io"


def rules(ref: Ref, body: Json) -> Iterator[CopyRule]:
    rule = CopyRule(Copier.CLUSTER_SECRET, ref, ("matchNamespace",), ref, Ref("secrets", "", ref.name))
    try:
        matched = _by_prefixes(body, "matchNamespace", [".*"])
        avoided = _by_prefixes(body, "avoidNamespaces", [])
        if (origin := value_at(body, ("data", "valueFrom"))) is not None:
            fields = [value_at(origin, ("secretKeyRef", field)) for field in ("namespace", "name", "keys")]
            source = Ref("secrets", *texts(fields[:2], "the namespace and name in valueFrom.secretKeyRef"))
            if fields[2] == []:  # it copies no key
                return
            rule = rule._replace(source=source, keys=tuple(sorted(set(texts(fields[2] or [], "keys")))))
    except ValueError as error:
        yield rule._replace(unclear=str(error))
        return
    if matched:
        yield rule._replace(all_of=(matched,), none_of=(avoided,) if avoided else ())


def _by_prefixes(body: Json, field: str, default: list[str]) -> Audience | None:
    patterns = [_from_the_start(pattern) for pattern in texts(body.get(field, default), field)]
    return by_patterns(patterns, field) if patterns else None


def _from_the_start(pattern: str) -> str:
    """It has to match only the start of a name, so `dev` takes `dev-2` too."""
    pattern = pattern.removeprefix("^")
    if "|" in pattern:
        return f"(?:{pattern}).*"
    if is_namespace_name(pattern.removesuffix("$")) and pattern.endswith("$"):
        return pattern.removesuffix("$")
    return pattern if pattern.endswith((".*", "$")) else f"{pattern}.*"


def external_rules(ref: Ref, body: Json) -> Iterator[CopyRule]:
    names = (
        value_at(body, steps_of(f"spec.{path}")) for path in ("externalSecretSpec.target.name", "externalSecretName")
    )
    copy = Ref("secrets", "", str(next(filter(None, names), ref.name)))
    for path in ("spec.namespaces", "spec.namespaceSelector", "spec.namespaceSelectors[*]"):
        for at, written in found_at(body, steps_of(path)):
            rule = CopyRule(Copier.EXTERNAL_SECRETS, ref, at, ref, copy)
            try:
                if path != "spec.namespaces":
                    yield rule._replace(all_of=(by_selector(written, spelled(at)),))
                elif listed := texts(written, path):
                    if not all(map(is_namespace_name, listed)):
                        raise ValueError(f"{path} holds something that is no namespace's name")
                    yield rule._replace(all_of=(by_patterns(listed, path),))
            except ValueError as error:
                yield rule._replace(unclear=str(error))
