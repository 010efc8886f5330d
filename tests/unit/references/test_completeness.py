"""Every field of the real CRDs that may name a namespace or an account is checked by its preset, or dismissed."""

import re
from fnmatch import fnmatchcase
from typing import get_args

import pytest

from hedgerow.api.presets import preset
from hedgerow.api.settings import PresetName
from hedgerow.features.references.schemas import lacking_paths, served_schemas
from tests.support.operators import RESOURCES, crd_file, real_crd

SUSPECT = re.compile("namespace|serviceaccount|armid|^filesystem$", re.IGNORECASE)
DOMAINS = {"pulumi": "pulumi.com", "flux": "fluxcd.io", "azure-service-operator": "azure.com"}
NOT_WRITTEN_BY_TENANTS = ("metadata", "status")


def suspects(schema, path=""):
    for name, field in schema.get("properties", {}).items():
        inner = f"{path}.{name}".lstrip(".")
        if SUSPECT.search(name) or (name == "env" and "filesystem" in schema["properties"]):
            yield inner
        yield from () if inner in NOT_WRITTEN_BY_TENANTS else suspects(field, inner)
    for each in (schema.get("items"), schema.get("additionalProperties")):
        if isinstance(each, dict):
            yield from suspects(each, f"{path}[*]")


def specs_of(known):
    return [known.policy, *known.parts.values()]


def applies(spec, crd):
    selected = spec.crd_selector and spec.crd_selector.matches(crd["metadata"].get("labels", {}))
    return selected or crd["metadata"]["name"] in spec.resources


def unchecked(known, crds):
    """Each suspect field that the preset does not check, as PLURAL:PATH."""
    for crd in crds:
        specs = [spec for spec in specs_of(known) if applies(spec, crd)]
        checked = {path for spec in specs for path in spec.paths}
        checked |= {f"{reference.path}.namespace" for spec in specs for reference in spec.references}
        found = {path for schema in served_schemas(crd) for path in suspects(schema)}
        yield from (f"{crd['spec']['names']['plural']}:{path}" for path in found - checked)


@pytest.fixture(params=get_args(PresetName))
def real(request, upstream):
    """A preset, and all its operator's CRDs that the folder has, whether the preset lists them or not."""
    files = (path.stem.partition("_") for path in (upstream / "crds").glob(f"*{DOMAINS[request.param]}_*.yaml"))
    resources = sorted(f"{plural}.{group}" for group, _, plural in files)
    assert set(RESOURCES[request.param]) <= set(resources)
    return preset(request.param), [real_crd(upstream, resource) for resource in resources]


def test_every_suspect_field_of_every_served_version_is_checked_or_dismissed(real):
    known, crds = real
    assert [path for path in unchecked(known, crds) if not any(fnmatchcase(path, p) for p in known.dismissed)] == []


def test_every_dismissal_has_a_reason_and_is_needed(real):
    known, crds = real
    paths, present = list(unchecked(known, crds)), {crd["spec"]["names"]["plural"] for crd in crds}
    for pattern, reason in known.dismissed.items():
        assert reason.strip()
        if ":" not in pattern or pattern.partition(":")[0] in present:
            assert any(fnmatchcase(path, pattern) for path in paths), pattern


@pytest.mark.parametrize(("name", "part"), [(name, part) for name in DOMAINS for part in ("", *preset(name).parts)])
def test_every_path_is_in_the_crds(upstream, name, part):
    spec = preset(name).parts.get(part, preset(name).policy)
    if absent := [resource for resource in spec.resources if not crd_file(upstream, resource).exists()]:
        pytest.skip(f"HEDGEROW_UPSTREAM has no CRD of {', '.join(absent)}, so their fields are not walked")
    assert lacking_paths(spec, [real_crd(upstream, resource) for resource in spec.resources]) == []


def test_a_new_field_or_kind_is_noticed():
    def crd(resource, **fields):
        schema = {"openAPIV3Schema": {"properties": {"spec": {"properties": fields}}}}
        spec = {"names": {"plural": resource.partition(".")[0]}, "versions": [{"served": True, "schema": schema}]}
        return {"metadata": {"name": resource}, "spec": spec}

    reference = {"properties": {"name": {}, "namespace": {}}}
    crds = [
        crd(RESOURCES["flux"][0], sourceRef=reference, peers={"items": reference}),
        crd("news.fluxcd.io", sourceRef=reference),
    ]
    expected = ["kustomizations:spec.peers[*].namespace", "news:spec.sourceRef.namespace"]
    assert list(unchecked(preset("flux"), crds)) == expected


@pytest.mark.parametrize("name", get_args(PresetName))
def test_no_resource_is_in_two_parts_of_a_preset(name):
    resources = [resource for spec in specs_of(preset(name)) for resource in spec.resources]
    assert len(resources) == len(set(resources))
