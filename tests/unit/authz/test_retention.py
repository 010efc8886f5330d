"""Which changes of an installed object lead to a loss of data."""

import pytest

from hedgerow.authz.retention import dooms_data
from tests.support.api import manifest
from tests.support.memory import FUTURE, PAST, ref_of

SHRINKING = {"persistentVolumeClaimRetentionPolicy": {"whenScaled": "Delete"}}


@pytest.mark.parametrize(
    ("kind", "old", "new", "dooms"),
    [
        ("SubNamespace", {}, {"maxNamespaces": 3, "deletionPolicy": "Delete"}, False),
        ("SubNamespace", {}, {"ttl": "1h"}, True),
        ("SubNamespace", {}, {"ttl": "1h", "deletionPolicy": "Keep"}, False),
        ("SubNamespace", {"ttl": "1h"}, {"ttl": "2d"}, False),
        ("SubNamespace", {"ttl": "2d"}, {"ttl": "3h"}, True),
        ("SubNamespace", {"expiresAt": PAST}, {"expiresAt": FUTURE}, False),
        ("SubNamespace", {"expiresAt": FUTURE}, {"expiresAt": PAST}, True),
        ("SubNamespace", {"expiresAt": PAST, "deletionPolicy": "Keep"}, {"expiresAt": PAST}, True),
        ("SubNamespace", {"expiresAt": PAST}, {"expiresAt": PAST, "cascade": True}, True),
        ("SubNamespace", {}, {"expiresAt": "soon"}, True),
        ("StatefulSet", {"replicas": 3}, {"replicas": 1}, False),
        ("StatefulSet", {"replicas": 3}, {"replicas": 1, **SHRINKING}, True),
        ("StatefulSet", {"replicas": 3}, {"replicas": 4, **SHRINKING}, False),
        (
            "PersistentVolume",
            {"persistentVolumeReclaimPolicy": "Retain"},
            {"persistentVolumeReclaimPolicy": "Delete"},
            True,
        ),
        (
            "PersistentVolume",
            {"persistentVolumeReclaimPolicy": "Delete"},
            {"persistentVolumeReclaimPolicy": "Delete"},
            False,
        ),
    ],
)
def test_a_change_of_the_spec(kind, old, new, dooms):
    live, wanted = (manifest(kind, "a", "x", spec=each) for each in (old, new))
    assert dooms_data(ref_of(live), live, wanted) == dooms


def test_a_new_owner_could_have_the_garbage_collector_delete_a_claim():
    live, owned = (manifest("PersistentVolumeClaim", "a", "x") for _ in range(2))
    owned["metadata"]["ownerReferences"] = [{"kind": "ConfigMap", "name": "gone", "uid": "1"}]
    assert dooms_data(ref_of(live), live, owned) and not dooms_data(ref_of(live), owned, owned)
