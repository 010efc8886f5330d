"""Small charts, and a tenant who installs them from a chart repository on loopback."""

import hashlib
import json

import yaml

from tests.support.api import eventually, manifest
from tests.support.cluster import unique
from tests.support.installs import Tenant
from tests.support.pods import pod_spec
from tests.support.remotes import archive
from tests.support.rendering import programs, write

_OWNERSHIP = (
    "hedgerow.dev/install",
    "hedgerow.dev/hook-run",
    "meta.helm.sh/release-name",
    "meta.helm.sh/release-namespace",
)
_SET_BY_THE_SERVER = ("uid", "resourceVersion", "creationTimestamp", "managedFields", "generation")


def chart(version="1.0.0", files=(), **templates):
    described = {"Chart.yaml": f"{{apiVersion: v2, name: shop, version: {version}}}"}
    return {**described, **{f"templates/{name}.yaml": text for name, text in templates.items()}, **dict(files)}


def template(name, /, kind="ConfigMap", annotations=None, **data):
    """Each value is a pipeline."""
    head = {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "annotations": annotations or {}}}
    lines = "".join(f"\n  {key}: {{{{ {pipeline} | toString | toJson }}}}" for key, pipeline in data.items())
    return yaml.safe_dump(head) + ("stringData:" if kind == "Secret" else "data:") + lines


def hook(events, weight=0, deletion=None):
    policy = {"helm.sh/hook-delete-policy": deletion} if deletion else {}
    return {"helm.sh/hook": events, "helm.sh/hook-weight": str(weight), **policy}


def job(name, annotations):
    spec = {"template": {"spec": {**pod_spec(), "restartPolicy": "Never"}}}
    return yaml.safe_dump(manifest("Job", "", name, annotations=annotations, spec=spec))


def end(team, name, succeeded=True):
    """As the Job controller would, which this lab does not run."""
    now = "2030-01-01T00:00:00Z"
    types = ("SuccessCriteriaMet", "Complete") if succeeded else ("FailureTarget", "Failed")
    status = {"startTime": now, "conditions": [{"type": each, "status": "True"} for each in types]}
    status |= {"completionTime": now} if succeeded else {}
    eventually(lambda: team.cluster.admin.patch("Job", team.here, name, "status", status=status))


def packed(files, name="shop"):
    return archive({f"{name}/{path}": text for path, text in files.items()})


def publish(web, files, place="/charts"):
    described, content = yaml.safe_load(files["Chart.yaml"]), packed(files, yaml.safe_load(files["Chart.yaml"])["name"])
    file = f"{described['name']}-{described['version']}.tgz"
    index = yaml.safe_load(web.files.get(f"{place}/index.yaml", b"{apiVersion: v1, entries: {}}"))
    entry = {**described, "urls": [file], "digest": hashlib.sha256(content).hexdigest()}
    index["entries"].setdefault(described["name"], []).append(entry)
    web.files |= {f"{place}/{file}": content, f"{place}/index.yaml": yaml.safe_dump(index).encode()}
    return {"helm": {"repository": web.url + place, "chart": described["name"], "version": described["version"]}}


def comparable(found):
    """Without what the server sets, and the marks of whoever owns it."""
    meta = {key: value for key, value in found["metadata"].items() if key not in _SET_BY_THE_SERVER}
    meta["annotations"] = {key: value for key, value in meta.get("annotations", {}).items() if key not in _OWNERSHIP}
    meta["labels"] = {
        key: value for key, value in meta.get("labels", {}).items() if key != "app.kubernetes.io/managed-by"
    }
    return {**found, "metadata": meta, "status": None}


class ChartTenant(Tenant):
    """Holds exactly what `plan --rbac` prints for each chart that it is given."""

    def __init__(self, cluster, web, monkeypatch):
        super().__init__(cluster)
        self.web, self.place, self._rbac = web, f"/{unique('charts')}", {}
        monkeypatch.setenv("PATH", programs()["helm"].rpartition("/")[0], prepend=":")

    def offer(self, files, *options):
        for each in self.rbac_for(write(self.web.folder / unique("chart"), files), *options):
            key = each["kind"], each["metadata"]["name"]
            self._rbac[key] = (
                {**each, "rules": each["rules"] + self._rbac.get(key, {}).get("rules", [])} if "rules" in each else each
            )
        self.apply(list(self._rbac.values()))
        return publish(self.web, files, self.place)

    def deploy(self, files, *options, **spec):
        source = self.offer(files, *options)
        return (
            self.edit(source=source, **spec)
            if self.user.get("ScopedInstall", self.here, "app")
            else self.install(source, **spec)
        )

    def history(self):
        status = self.user.get("ScopedInstall", self.here, "app")["status"]
        return [(each["number"], each["state"]) for each in status.get("history", ())]

    def await_history(self, *expected):
        eventually(lambda: self.history() == list(expected))

    def helm(self, verb, namespace, files=None, *options):
        folder = [write(self.web.folder / unique("chart"), files)] if files else []
        return self.cluster.lab.admin.run("helm", verb, "app", *folder, "-n", namespace, *options)

    def objects(self, namespace):
        listed = ((kind, each) for kind in ("ConfigMap", "Secret") for each in self.cluster.admin.list(kind, namespace))
        own = ("sh.helm.release.", "hedgerow.app.", "kube-root-ca")
        found = {
            f"{kind}/{each['metadata']['name']}": comparable(each)
            for kind, each in listed
            if not each["metadata"]["name"].startswith(own)
        }
        return json.loads(json.dumps(found).replace(namespace, "NAMESPACE"))
