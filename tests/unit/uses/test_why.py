"""What `why` tells a tenant, who reads their namespace but no ClusterExport, of the classes and hosts in use."""

import pytest

from hedgerow.analysis.why import explain
from hedgerow.api.cluster_exports import ClusterExport
from hedgerow.api.labels import USABLE_HOSTS, USABLE_OBJECTS
from hedgerow.api.uses import INGRESS_CLASSES, STORAGE_CLASSES
from hedgerow.kube.objects import Ref
from tests.support.api import manifest
from tests.support.memory import ref_of, snapshot_of
from tests.support.uses import ingress

WEB = manifest("Ingress", "shop", "web", spec=ingress("shop.test", ingressClassName="nginx"))


def steps_about(name, annotations, **known_settings):
    snapshot = snapshot_of(manifest("Namespace", "", "shop", annotations=annotations), WEB, **known_settings)
    snapshot.settings_are_known = bool(known_settings)
    snapshot.closed.add(Ref(ClusterExport.resource))
    return [
        step for trace in explain(snapshot, ref_of(WEB), "shop").traces if name in trace.title for step in trace.steps
    ]


@pytest.mark.parametrize(
    ("name", "annotations", "holds", "words"),
    [
        ("nginx", {}, None, f"needs no consent unless the cluster restricts {INGRESS_CLASSES}"),
        ("nginx", {USABLE_OBJECTS: f"{STORAGE_CLASSES}/fast"}, None, "needs no consent unless"),
        ("nginx", {USABLE_OBJECTS: f"{INGRESS_CLASSES}/other"}, None, "does not list it"),
        ("nginx", {USABLE_OBJECTS: f"{INGRESS_CLASSES}/nginx"}, True, "lists it"),
        ("shop.test", {}, None, "needs no consent unless the cluster restricts hostnames"),
        ("shop.test", {USABLE_HOSTS: "other.test"}, None, "does not list it"),
    ],
)
def test_a_use_is_called_unlisted_only_where_it_is_known_to_take_consent(name, annotations, holds, words):
    (step,) = steps_about(name, annotations)
    assert step.ok is holds and words in step.text


def test_known_settings_leave_no_doubt():
    assert steps_about("nginx", {}, clusterResources=[]) == []
    (step,) = steps_about("nginx", {}, clusterResources=[INGRESS_CLASSES])
    assert "does not list it" in step.text
