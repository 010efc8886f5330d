"""Secrets and ConfigMaps that an operator will make from another object's template, which is how git holds most."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from hedgerow.api.fields import DNS_SUBDOMAIN
from hedgerow.api.paths import At, found_at, spelled, steps_of, value_at
from hedgerow.kube.objects import Json, Meta, Ref
from hedgerow.model.memory import MemorySnapshot

_NAME = re.compile(rf"(?=.{{1,253}}$){DNS_SUBDOMAIN}")


class Template(NamedTuple):
    name: Any  # of the object that it makes
    at: At  # of its labels and annotations
    metadata: Any
    resource: str = "secrets"


class Description(NamedTuple):
    by: Ref
    at: At
    meta: Meta


_Templates = Callable[[Json], Iterator[Template]]


def _at(body: Any, path: str) -> Any:
    return value_at(body, steps_of(path))


def _one(metadata: str, name: str = "metadata.name", only_if: str = "metadata") -> _Templates:
    def templates(body: Json) -> Iterator[Template]:
        if _at(body, only_if):
            yield Template(_at(body, name), steps_of(metadata), _at(body, metadata))

    return templates


def _of_external_secret(body: Json) -> Iterator[Template]:
    """Its own labels and annotations are passed on only if it has no template."""
    target = _at(body, "spec.target")
    path = "metadata" if _at(target, "template") is None else "spec.target.template.metadata"
    resource = {"Secret": "secrets", "ConfigMap": "configmaps"}.get(str(_at(target, "manifest.kind") or "Secret"))
    if resource and _at(target, "creationPolicy") != "None":
        yield Template(_at(target, "name") or _at(body, "metadata.name"), steps_of(path), _at(body, path), resource)


def _of_sops_secret(body: Json) -> Iterator[Template]:
    for at, template in found_at(body, steps_of("spec.secretTemplates[*]")):
        yield Template(_at(template, "name"), at, template)


def _of_postgres_cluster(body: Json) -> Iterator[Template]:
    """The passwords that it generates. Its certificates inherit nothing."""
    is_generated = {
        "app": not _at(body, "spec.bootstrap[*].secret.name"),
        "superuser": _at(body, "spec.enableSuperuserAccess") and not _at(body, "spec.superuserSecret.name"),
    }
    path = "spec.inheritedMetadata"
    for user in filter(is_generated.get, is_generated):
        yield Template(f"{_at(body, 'metadata.name')}-{user}", steps_of(path), _at(body, path))


DESCRIBERS: dict[str, _Templates] = {
    "certificates.cert-manager.io": _one("spec.secretTemplate", "spec.secretName"),
    "externalsecrets.external-secrets.io": _of_external_secret,
    "sealedsecrets.bitnami.com": _one("spec.template.metadata"),
    "sopssecrets.isindir.github.com": _of_sops_secret,
    "clusters.postgresql.cnpg.io": _of_postgres_cluster,
    "onepassworditems.onepassword.com": _one("metadata"),
    **dict.fromkeys(
        (
            f"{plural}.secrets.hashicorp.com"
            for plural in ("vaultstaticsecrets", "vaultdynamicsecrets", "vaultpkisecrets", "hcpvaultsecretsapps")
        ),
        _one("spec.destination", "spec.destination.name", only_if="spec.destination.create"),
    ),
}


def descriptions(snapshot: MemorySnapshot) -> dict[Ref, list[Description]]:
    """By the object that they make. The snapshot lists one whose template is malformed as invalid."""
    found: dict[Ref, list[Description]] = {}
    for by, body in snapshot.everything(*DESCRIBERS):
        for template in DESCRIBERS[by.resource](body):
            labels, annotations = (_text_map(template.metadata, part) for part in ("labels", "annotations"))
            if labels is None or annotations is None:
                snapshot.invalid[by] = f"the labels or annotations in {spelled(template.at)} are no map of strings"
                continue
            is_named = isinstance(template.name, str) and _NAME.fullmatch(template.name)  # SOPS encrypts names too
            name = template.name if is_named else f"({spelled(template.at)} of {by.name})"
            meta = Meta(name, by.namespace, labels=labels, annotations=annotations)
            found.setdefault(Ref(template.resource, by.namespace, name), []).append(Description(by, template.at, meta))
    return found


def _text_map(metadata: Any, part: str) -> dict[str, str] | None:
    written = _at(metadata, part) or {}
    if not isinstance(metadata, dict | None) or not isinstance(written, dict):
        return None
    if any(isinstance(value, dict | list) for value in written.values()):
        return None
    return {str(key): value if isinstance(value, str) else str(value).lower() for key, value in written.items()}


def expected_metas(snapshot: MemorySnapshot, *resources: str) -> dict[Ref, Meta]:
    """Of the objects that are there or are described, as they will be once every template has been applied."""
    metas = {ref: meta for ref, _ in snapshot.everything(*resources) if (meta := snapshot.meta(ref))}
    for ref, described in snapshot.derive(descriptions).items():
        if ref.resource in resources:
            layers = [metas.get(ref, described[0].meta), *(description.meta for description in described)]
            labels = {key: value for layer in layers for key, value in layer.labels.items()}
            annotations = {key: value for layer in layers for key, value in layer.annotations.items()}
            metas[ref] = replace(layers[0], labels=labels, annotations=annotations)
    return metas


def where_described(snapshot: MemorySnapshot, ref: Ref, at: At) -> tuple[Ref, At] | None:
    """The object and the field that give `ref` the annotation at `at`. None if `ref` itself is the place to look."""
    described = snapshot.derive(descriptions).get(ref, [])
    setting = [description for description in described if at[-1] in description.meta.annotations]
    if not (setting or (described and snapshot.raw(ref) is None)):
        return None
    by, template, _ = (setting or described)[-1]
    return by, (*template, *at[1:])
