"""Every field of the real CRDs that may name a namespace or an account is checked by its preset, or dismissed."""

import re
from fnmatch import fnmatchcase

import pytest

from hedgerow.api.policy_paths import pattern_of
from hedgerow.api.presets import preset
from hedgerow.api.references import ANNOTATED
from hedgerow.api.settings import PRESET_NAMES
from hedgerow.features.references.schemas import has, lacking_paths, places, served_schemas
from hedgerow.model.kinds import is_among, seems_namespaced
from tests.support.operators import RESOURCES
from tests.support.schemas import crds_of

SUSPECT = re.compile("namespace|serviceaccount|armid|^filesystem$", re.IGNORECASE)
NOT_WRITTEN_BY_TENANTS = ("metadata", "status")
# Parts of Kubernetes' own types that many operators embed. Each gives no more than any author of a Pod or a claim has.
EMBEDDED = (
    "*[aA]ffinity.*DuringScheduling*.namespace*",
    "*.automountServiceAccountToken",
    "*.projected.sources*.serviceAccountToken",
    "*.shareProcessNamespace",
    "*.storageos.volumeNamespace",
    "*.dataSourceRef.namespace",
    "*.volumeClaimTemplate.metadata.namespace",
)


def suspects(schema, path=""):
    for name, field in schema.get("properties", {}).items():
        inner = f"{path}.{name}".lstrip(".")
        if SUSPECT.search(name) or (name == "env" and "filesystem" in schema["properties"]):
            yield inner
        yield from () if inner in NOT_WRITTEN_BY_TENANTS or field is False else suspects(field, inner)
    for inner in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from suspects(inner, f"{path}[*]")


def specs_of(known):
    return [*known.enforced.values(), *known.delegated]


def applies(spec, crd):
    selected = spec.crd_selector and spec.crd_selector.matches(crd["metadata"].get("labels", {}))
    return selected or is_among(crd["metadata"]["name"], spec.resources)


def is_namespaced(crd):
    spec = crd["spec"]
    return (
        spec["scope"] == "Namespaced"
        if "scope" in spec
        else not (spec["names"]["kind"].startswith("cluster") and spec["names"]["kind"] != "cluster")
        and seems_namespaced(spec["names"]["kind"], spec["group"])
    )


def checked_in(schema, specs):
    """A path also checks the field that holds it, as `namespaceSelector.any` does."""
    references = [reference for spec in specs for reference in spec.references]
    patterns = {pattern_of(path) for spec in specs for path in spec.paths}
    patterns |= {(*pattern_of(reference.path), *reference.namespace_steps) for reference in references}
    paths = {path for pattern in patterns for path, _ in places(schema, pattern)}
    return paths | {path[: found.start()] for path in paths for found in re.finditer(r"[.\[]", path)}


def unchecked(known, crds):
    """Each suspect field of a namespaced kind that the preset does not check, as PLURAL:PATH."""
    for crd in filter(is_namespaced, crds):
        specs = [spec for spec in specs_of(known) if applies(spec, crd)]
        found = {path for schema in served_schemas(crd) for path in set(suspects(schema)) - checked_in(schema, specs)}
        own = (path for path in sorted(found) if not any(fnmatchcase(path, pattern) for pattern in EMBEDDED))
        yield from (f"{crd['spec']['names']['plural']}:{path}" for path in own)


@pytest.fixture(scope="module", params=PRESET_NAMES)
def real(request, upstream):
    """A preset, and all its operator's CRDs that the folder has, whether the preset lists them or not."""
    known = preset(request.param)
    crds = crds_of(upstream, known.groups)
    if known.groups and not crds:
        pytest.skip(f"HEDGEROW_UPSTREAM has no schema of {', '.join(known.groups)}, so their fields are not walked")
    return known, list(crds.values()), list(unchecked(known, crds.values()))


def test_every_suspect_field_of_every_served_version_is_checked_or_dismissed(real):
    known, _, paths = real
    assert [path for path in paths if not any(fnmatchcase(path, pattern) for pattern in known.dismissed)] == []


def test_every_dismissal_has_a_reason_and_is_needed(real):
    known, crds, paths = real
    present = {crd["spec"]["names"]["plural"] for crd in crds}
    for pattern, reason in known.dismissed.items():
        assert reason.strip()
        if ":" not in pattern or pattern.partition(":")[0] in present:
            assert any(fnmatchcase(path, pattern) for path in paths), pattern


def test_every_path_is_in_the_schemas_unless_some_are_missing_or_it_is_newer(real):
    known, crds, _ = real
    by_name = {crd["metadata"]["name"]: crd for crd in crds}
    for spec in specs_of(known):
        if all(resource in by_name for resource in spec.resources) and not set(spec.resources) & set(ANNOTATED):
            lacking = lacking_paths(spec, [crd for crd in crds if applies(spec, crd)])
            assert [path for path in lacking if not path.startswith(known.not_in_schemas)] == []
    for resource, paths in known.open_to_all.items():
        schemas = list(served_schemas(by_name[resource])) if resource in by_name else []
        assert not schemas or any(has(schema, pattern_of(path)) for schema in schemas for path in paths), resource


def test_a_new_field_or_kind_is_noticed():
    def crd(resource, **fields):
        schema = {"openAPIV3Schema": {"properties": {"spec": {"properties": fields}}}}
        spec = {"names": {"plural": resource.partition(".")[0]}, "versions": [{"served": True, "schema": schema}]}
        return {"metadata": {"name": resource}, "spec": {**spec, "scope": "Namespaced"}}

    reference = {"properties": {"name": {}, "namespace": {}}}
    crds = [
        crd(RESOURCES["flux"][0], sourceRef=reference, peers={"items": reference}),
        crd("news.fluxcd.io", sourceRef=reference),
    ]
    expected = ["kustomizations:spec.peers[*].namespace", "news:spec.sourceRef.namespace"]
    assert list(unchecked(preset("flux"), crds)) == expected


@pytest.mark.parametrize("name", PRESET_NAMES)
def test_no_resource_is_in_two_parts_of_a_preset(name):
    resources = [resource for spec in preset(name).enforced.values() for resource in spec.resources]
    assert len(resources) == len(set(resources))
