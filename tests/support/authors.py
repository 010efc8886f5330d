"""Authors and their rights, in memory."""

from hedgerow.authz.rbac import Permission
from hedgerow.kube.objects import Ref
from tests.support.cluster import rule
from tests.support.memory import PAST

ARGO = "system:serviceaccount:argocd:controller"
INSTALL = {"serviceAccountName": "robot", "source": {"configMaps": [{"name": "v1"}]}}


def status_with(condition, status, reason):
    fields = {"message": "", "observedGeneration": 1, "lastTransitionTime": PAST}
    return {"observedGeneration": 1, "conditions": [{"type": condition, "status": status, "reason": reason, **fields}]}


LOST = status_with("AuthorAuthorized", "False", "AccessLost")


ROBOT = {"kind": "ServiceAccount", "name": "robot", "namespace": "a"}
GET_PODS = rule("get", "pods")


def may(verb, resource="pods", namespace="a", name=""):
    return Permission.on(verb, Ref(resource, namespace, name))


def group(name):
    return {"kind": "Group", "name": name}


AUTHOR, GROUPS = "hedgerow.dev/author", "hedgerow.dev/author-groups"
