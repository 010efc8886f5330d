"""A tenant who installs bundles with exactly the RBAC that `hedgerow plan --rbac` prints."""

import json

from hedgerow.kube.documents import as_yaml
from tests.support.api import eventually, manifest
from tests.support.cluster import OPERATOR, role_ref, rule, subjects
from tests.support.command import hedgerow


def config_map(name, **data):
    return manifest("ConfigMap", "", name, data=data or {"a": "b"})


def dumped(*manifests):
    return as_yaml(*manifests)


class Tenant:
    def __init__(self, cluster):
        self.cluster = cluster
        self.here, self.user = cluster.team("apps")

    def rbac_for(self, path, *options):
        printed = hedgerow("plan", path, "-n", self.here, "--name", "app", "--rbac", "-o", "json", *options)
        return json.loads(printed.stdout)["items"]

    def apply(self, manifests):
        self.cluster.lab.admin.run(
            "kubectl", "apply", "-f-", stdin=json.dumps({"apiVersion": "v1", "kind": "List", "items": manifests})
        )

    def account(self, *rules, opt_in=True):
        """By hand instead: the account `installer`, which may manage ConfigMaps and whatever else is given."""
        admin, here = self.cluster.admin, self.here
        admin.create("ServiceAccount", here, "installer")
        admin.create("Role", here, "installer", rules=[rule("get create patch delete", "configmaps"), *rules])
        account = [{"kind": "ServiceAccount", "name": "installer"}]
        admin.create("RoleBinding", here, "installer", roleRef=role_ref("Role", "installer"), subjects=account)
        if opt_in:
            self.opt_in()
        return self

    def opt_in(self):
        self.cluster.admin.create(
            "Role", self.here, "opt-in", rules=[rule("impersonate", "serviceaccounts", "installer")]
        )
        self.cluster.admin.create(
            "RoleBinding", self.here, "opt-in", roleRef=role_ref("Role", "opt-in"), subjects=subjects(OPERATOR)
        )
        account = {"verb": "impersonate", "resource": "serviceaccounts", "namespace": self.here, "name": "installer"}
        asked = {"user": OPERATOR, "resourceAttributes": account}
        # Once the authorizer knows this Role and binding, it knows the account's earlier ones.
        eventually(lambda: self.cluster.admin.create("SubjectAccessReview", "", "", spec=asked)["status"]["allowed"])

    def source(self, name, *manifests):
        data = {"all.yaml": dumped(*manifests)}
        if self.user.get("ConfigMap", self.here, name):
            self.user.patch("ConfigMap", self.here, name, data=data)
        else:
            self.user.create("ConfigMap", self.here, name, data=data)
        return {"configMaps": [{"name": name}]}

    def install(self, source, name="app", **spec):
        spec = {"serviceAccountName": "installer", "source": source, **spec}
        return self.user.create("ScopedInstall", self.here, name, spec=spec)

    def edit(self, name="app", **spec):
        return self.user.patch("ScopedInstall", self.here, name, spec=spec)

    def reason(self, expected, name="app"):
        return self.cluster.reason("ScopedInstall", self.here, name, expected)

    def message(self, expected, name="app"):
        return self.reason(expected, name)["ready"]["message"]

    def data(self, name):
        return (self.user.get("ConfigMap", self.here, name) or {}).get("data")

    def await_data(self, name, **data):
        eventually(lambda: self.data(name) == data)

    def inventory(self, name="app"):
        annotations = self.user.get("ScopedInstall", self.here, name)["metadata"]["annotations"]
        return [each[2] for each in json.loads(annotations["hedgerow.dev/inventory"]).get("objects", ())]

    def uninstall(self, name="app"):
        self.user.delete("ScopedInstall", self.here, name)
        self.cluster.gone("ScopedInstall", self.here, name)
