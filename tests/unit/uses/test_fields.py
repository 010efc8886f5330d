"""Which hosts and cluster-scoped objects an object names."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api import uses
from hedgerow.api.paths import steps_of
from hedgerow.features.references.schemas import has, served_schemas
from hedgerow.features.uses.crossings import TARGETS
from hedgerow.model.hostnames import normalized
from hedgerow.model.uses import uses_in
from tests.support.uses import HOST_CASES, OBJECT_CASES, request_for


def hosts_in(resource, body):
    return {use.name + use.path for use in uses_in(resource, body, (uses.HOSTNAMES,))}


@pytest.mark.parametrize(("resource", "body", "hosts"), HOST_CASES)
def test_the_hosts_of_an_object(resource, body, hosts):
    assert hosts_in(resource, body) == set(hosts.split())


@pytest.mark.parametrize(("resource", "body", "target"), OBJECT_CASES)
def test_the_cluster_resource_of_an_object(resource, body, target):
    assert {(use.resource, use.name) for use in uses_in(resource, body, uses.CLUSTER_RESOURCES)} == {(target, "it")}


def test_a_certificate_request_that_cannot_be_read_asks_for_every_host():
    assert hosts_in(uses.CERTIFICATE_REQUESTS, {"spec": {"request": request_for("A.test", "short")}}) == {"a.test"}
    assert hosts_in(uses.CERTIFICATE_REQUESTS, {"spec": {"request": "bm8="}}) == {"*"}


@pytest.mark.parametrize(
    "text", ["\N{KELVIN SIGN}.test", "a..test", "a.*.test", "~^a", "a.test\n", "a." * 130 + "test"]
)
def test_what_is_no_host_name_counts_as_every_host(text):
    assert normalized(text) == "*"


_KEYS = sorted(
    {step for field in uses.FIELDS for path in (field.path, field.within) for step in steps_of(path)}, key=str
)
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("a.*/(`", max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=4),
)


@given(st.sampled_from(uses.users_of(*TARGETS)), _VALUES)
def test_a_file_of_any_shape_gives_hosts_that_are_normalized(resource, spec):
    found = [use.name for use in uses_in(resource, {"spec": spec}, TARGETS) if use.resource == uses.HOSTNAMES]
    assert found == [normalized(host) for host in found]


def test_each_field_of_another_project_is_in_its_schema(upstream):
    checked = set()
    for field in uses.FIELDS:
        paths = (field.path, field.url_paths, *field.when[:1], *field.unless[:1])
        for user in field.users:
            plural, _, group = user.partition(".")
            singular = plural.replace("ies", "ys").removesuffix("s")
            schemas = [json.loads(path.read_text()) for path in upstream.glob(f"schemas/{group}/{singular}_*.json")]
            for crd in upstream.glob(f"crds/{group}_{plural}.yaml"):
                schemas += served_schemas(yaml.load(crd.read_text(), yaml.CSafeLoader))
            for path in filter(None, paths) if schemas and not field.path.startswith("metadata") else ():
                assert any(has(schema, (*steps_of(field.within), *steps_of(path))) for schema in schemas), (user, path)
                checked.add(user)
    custom = {user for user in uses.users_of(*TARGETS) if user.count(".") > 1 or "keda" in user}
    assert {user.partition(".")[2] for user in custom - checked} == {
        "networking.k8s.io",
        "resource.k8s.io",
        "route.openshift.io",
    }
