"""What `hedgerow audit` says that this release will change."""

from hedgerow import __version__
from hedgerow.analysis.audit.upgrade import upgrade_findings
from hedgerow.kube.objects import Served
from tests.support.authors import ARGO, INSTALL, LOST
from tests.support.cluster import role_ref, subjects
from tests.support.family import LIMIT_RANGE
from tests.support.memory import EVERYTHING, World


def test_each_object_that_changes_is_named_beforehand_and_no_other():
    settings = {
        "authors": {"onLostAccess": "Report"},
        "tree": {"quotas": True, "inherit": ["configmaps", "rolebindings.rbac.authorization.k8s.io"]},
    }
    world, by_argo = World("a/b x", **settings), {"hedgerow.dev/author": ARGO}
    world.served = [Served("persistentvolumeclaims", True, True, ("persistentvolumeclaims", "pvc"))]
    world.add("Export", "a", "fine", annotations=by_argo, spec={"name": "db"})
    world.add("ScopedInstall", "a", "fine", spec={**INSTALL, "retain": ["pvc"]}).settle()
    world.installed_version = "0.2.0"
    assert upgrade_findings(world) == []

    world.add("Export", "a", "left", spec={"name": "db"}, status=LOST)
    world.grant(ARGO, "", EVERYTHING).add("Handover", "a", "out", annotations=by_argo, spec={"namespace": "b"})
    world.add("ScopedInstall", "a", "typo", spec={**INSTALL, "retain": ["claims"]})
    world.add("TreeQuota", "x", "gpus", spec={"hard": {"nvidia.com/gpu": 1}})
    world.add("ConfigMap", "a", "openshift-service-ca.crt")
    copy = {"labels": {"hedgerow.dev/managed": "tree"}, "annotations": {"hedgerow.dev/origin": "a/x"}}
    world.add("ConfigMap", "b", "openshift-service-ca.crt", **copy)
    world.add("RoleBinding", "x", "owners", roleRef=role_ref("ClusterRole", "admin"), subjects=subjects("alice"))
    world.add("LimitRange", "x", "defaults", spec=LIMIT_RANGE)
    outsider = {"kind": "ServiceAccount", "namespace": "x", "name": "ci"}
    for name, marks in (("ci", {}), ("asked", {"propagate.hnc.x-k8s.io/all": "true"})):
        world.add(
            "RoleBinding", "a", name, annotations=marks, roleRef=role_ref("ClusterRole", "view"), subjects=[outsider]
        )
    assert {finding.about: finding.ref.name for finding in upgrade_findings(world) if finding.about != ARGO} == {
        "frozen": "left",
        "deputy": "out",
        "claims": "typo",
        "uncounted": "gpus",
        "deleted": "openshift-service-ca.crt",
        "team": "x",
        "view for ci": "ci",
    }
    assert ARGO in {finding.about for finding in upgrade_findings(world)}
    world.installed_version = __version__
    assert upgrade_findings(world) == []
