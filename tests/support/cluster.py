"""A lab as tests see it: fresh namespaces and users, and evidence of what the operator did."""

import itertools
import json
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from urllib.parse import urlsplit

import requests
from prometheus_client.parser import text_string_to_metric_families

from hedgerow.lab.lab import NAMESPACE, Lab
from tests.support.api import Refused, User, eventually
from tests.support.order import WriteOrder

OPERATOR = f"system:serviceaccount:{NAMESPACE}:hedgerow"
RBAC = "rbac.authorization.k8s.io"

_numbers = itertools.count(1)


def unique(stem):
    return f"{stem}{next(_numbers)}"


def role_ref(kind, name):
    return {"apiGroup": RBAC, "kind": kind, "name": name}


def subjects(*users):
    return [{"apiGroup": RBAC, "kind": "User", "name": user} for user in users]


def rule(verbs, resource, *names):
    plural, _, group = resource.partition(".")
    return {"verbs": verbs.split(), "apiGroups": [group], "resources": [plural], "resourceNames": list(names)}


def scrape(port, path):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(f"http://127.0.0.1:{port}{path}", timeout=10)


def metric_at(port, name, /, **labels):
    return metric_in(scrape(port, "/metrics"), name, labels)


def metric_in(response, name, labels):
    response.raise_for_status()
    families = text_string_to_metric_families(response.text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def check_status(found):
    """The rules that the status of every kind obeys."""
    status, generation = found["status"], found["metadata"]["generation"]
    assert status["observedGeneration"] == generation
    conditions = {each["type"]: each for each in status["conditions"]}
    assert set(conditions) - {"AuthorAuthorized", "Expiring"} in ({"Ready"}, {"Ready", "Stalled"})
    for each in conditions.values():
        assert each["observedGeneration"] == generation
        assert each["reason"] and each["message"] and each["lastTransitionTime"]
    if "Stalled" in conditions:
        assert (conditions["Stalled"]["status"], conditions["Ready"]["status"]) == ("True", "False")
    placed = [each["reason"] == "Placed" for each in status.get("copies", [])]
    assert placed == sorted(placed), "failures come first"
    return conditions


def audit_policy(users):
    """The API server's own record of their writes."""
    reviews = [{"group": "authorization.k8s.io"}, {"group": "authentication.k8s.io"}]
    rules = [
        {"level": "None", "resources": [{"group": "coordination.k8s.io"}, *reviews]},
        {"level": "Metadata", "users": users, "verbs": ["create", "update", "patch", "delete"]},
    ]
    return {"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitStages": ["RequestReceived"], "rules": rules}


@contextmanager
def running_cluster(folder, values=None, audit=True, audited=(), in_order=False):
    """Unless `values` names metrics, tests read them with no token. `in_order` is for a `WriteOrder`."""
    (folder / "values.json").write_text(json.dumps({"metrics": {"auth": False}, **(values or {})}))
    lab = Lab(folder / "lab")
    lab.up([folder / "values.json"], audit_policy([OPERATOR, *audited]) if audit else None)
    try:
        yield Cluster(lab, in_order)
        assert "crashed" not in lab.operator.log.read_text(), lab.operator.log
    finally:
        lab.down()


class Cluster:
    def __init__(self, lab, in_order=False):
        self.lab = lab
        self.order = WriteOrder((lambda: scrape(lab.ports.metrics, "/metrics").text) if in_order else None)
        self.admin = User(lab, "admin", ["system:masters"], order=self.order)

    def namespace(self, stem="ns", **metadata):
        return self.admin.create("Namespace", "", unique(stem), **metadata)["metadata"]["name"]

    def labels(self, namespace):
        return self.admin.get("Namespace", "", namespace)["metadata"]["labels"]

    def user(self, name=None, groups=()):
        return User(self.lab, name or unique("user"), groups, order=self.order)

    def operator(self):
        """The operator's own token, in the test's hands."""
        return User(self.lab, OPERATOR, token=(self.lab.folder / "pod" / "token").read_text().strip())

    def team(self, stem="team", role="admin", **metadata):
        """A new namespace, and a new user who holds `role` there and nothing else."""
        namespace, user = self.namespace(stem, **metadata), self.user()
        self.bind(user, role, namespace)
        return namespace, user

    def bind(self, user, role, namespace=""):
        kind = "RoleBinding" if namespace else "ClusterRoleBinding"
        self.admin.create(
            kind, namespace, unique("b"), roleRef=role_ref("ClusterRole", role), subjects=subjects(user.name)
        )
        last = self.admin.get("ClusterRole", "", role)["rules"]
        last = next(each for each in reversed(last) if "resources" in each)
        resource, _, subresource = last["resources"][0].partition("/")
        name = (last.get("resourceNames") or [""])[0]
        eventually(
            lambda: user.can(last["verbs"][0], f"{resource}.{last['apiGroups'][0]}", namespace, name, subresource)
        )
        return user

    def grant(self, user, namespace, *rules):
        role = self.admin.create("ClusterRole", "", unique("role"), rules=list(rules))["metadata"]["name"]
        return self.bind(user, role, namespace)

    def revoke(self, user, namespace):
        """Takes away the roles that were bound to the user there."""
        for each in self.admin.list("RoleBinding", namespace):
            if each.get("subjects") == subjects(user.name):
                self.admin.delete("RoleBinding", namespace, each["metadata"]["name"])
        eventually(lambda: not user.can("get", "secrets", namespace))

    def reason(self, kind, namespace, name, expected):
        """Waits for the Ready condition to give that reason for the present generation, and returns the object."""

        def reached():
            found = self.admin.get(kind, namespace, name)
            conditions = check_status(found)
            assert conditions["Ready"]["reason"] == expected, conditions["Ready"]
            return {**found, "ready": conditions["Ready"], "stalled": "Stalled" in conditions}

        return eventually(reached)

    def gone(self, kind, namespace, name):
        eventually(lambda: self.admin.get(kind, namespace, name) is None, seconds=60)

    def events(self, namespace, reason):
        return [each for each in self.admin.list("Event", namespace) if each["reason"] == reason]

    def metric(self, name, /, **labels):
        response = scrape(self.lab.ports.metrics, "/metrics")
        if response.status_code == 403:
            token = {"Authorization": f"Bearer {self.scraper_token}"}
            response = self.call_operator("GET", self.lab.ports.metrics_auth, "/metrics", headers=token)
        return metric_in(response, name, labels)

    @cached_property
    def scraper_token(self):
        here = self.namespace("monitoring")
        self.admin.create("ServiceAccount", here, "scraper")
        reader, account = role_ref("ClusterRole", "hedgerow-metrics-reader"), f"system:serviceaccount:{here}:scraper"
        self.admin.create("ClusterRoleBinding", "", here, roleRef=reader, subjects=subjects(account))
        return self.lab.admin.run("kubectl", "create", "token", "scraper", "-n", here).strip()

    def served_certificate(self):
        path = self.lab.folder / "served.crt"
        path.write_text(self.admin.values(NAMESPACE, "hedgerow-webhook-tls")["tls.crt"])
        return path

    def call_operator(self, method, port, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            url = f"https://127.0.0.1:{port}{path}"
            return session.request(method, url, verify=self.served_certificate(), timeout=10, **options)

    def webhook_path(self):
        configured = self.admin.get("ValidatingWebhookConfiguration", "", "hedgerow")["webhooks"][0]
        return urlsplit(configured["clientConfig"]["url"]).path

    def namespace_once(self, name):
        if self.admin.get("Namespace", "", name) is None:
            self.admin.create("Namespace", "", name)

    def idle(self, by="Export"):
        """Waits until the operator has caught up with all that happened before this call."""
        # A status is written only after the plans that came before it are current.
        self.namespace_once("barrier")
        name, target = unique("barrier"), {"configMap": {"key": "a"}}
        bundle = {"sources": [{"secret": {"name": "none", "key": "a"}}], "target": target}
        self.admin.create(by, "barrier", name, spec={"name": "none"} if by == "Export" else bundle)
        self.reason(by, "barrier", name, "SourceNotFound")
        self.admin.delete(by, "barrier", name)
        eventually(lambda: self.metric("hedgerow_queue_depth") == 0, seconds=60)

    @contextmanager
    def writes(self, *namespaces):
        """Fills the list, at the end, with the operator's write requests in the block: (verb, resource, code)."""
        if self.lab.operator.process():
            self.idle()
        log = self.lab.folder / "audit.log"
        start, began, seen = log.stat().st_size, datetime.now(UTC), []
        yield seen
        self.idle()
        for entry in map(json.loads, log.read_bytes()[start:].splitlines()):
            if datetime.fromisoformat(entry["requestReceivedTimestamp"]) < began:  # logged after it took effect
                continue
            target = entry["objectRef"]
            where = target.get("namespace") or target.get("name")
            is_upkeep = where == "barrier" or target["resource"].endswith("webhookconfigurations")  # their keys
            if where in namespaces or not (namespaces or is_upkeep):
                resource = "/".join(filter(None, [target["resource"], target.get("subresource")]))
                seen.append((entry["verb"], resource, entry["responseStatus"]["code"]))

    @contextmanager
    def operator_stopped(self):
        self.lab.stop_operator()
        try:
            yield
        finally:
            self.lab.start_operator()

    @contextmanager
    def policy(self, namespace, resource, operations, message_expression, probe):
        """Someone else's admission policy, which refuses the operator. `probe` is a dry run that it refuses."""
        name, (plural, _, group) = unique("refuse"), resource.partition(".")
        rules = [{"apiGroups": [group], "apiVersions": ["*"], "resources": [plural], "operations": operations}]
        selector = {"matchLabels": {"kubernetes.io/metadata.name": namespace}}
        spec = {
            "matchConstraints": {"resourceRules": rules, "namespaceSelector": selector},
            "validations": [{"expression": "false", "messageExpression": message_expression}],
        }
        self.admin.create("ValidatingAdmissionPolicy", "", name, spec=spec)
        self.admin.create(
            "ValidatingAdmissionPolicyBinding", "", name, spec={"policyName": name, "validationActions": ["Deny"]}
        )
        eventually(lambda: name in refusal(probe))
        try:
            yield name
        finally:
            self.admin.delete("ValidatingAdmissionPolicyBinding", "", name)
            self.admin.delete("ValidatingAdmissionPolicy", "", name)


def refusal(request):
    """The server's words if it refuses, else the empty string."""
    try:
        request()
    except Refused as error:
        return str(error)
    return ""


def backed_up(cluster, kind, namespace, name):
    found = cluster.admin.get(kind, namespace, name)
    metadata = {key: found["metadata"].get(key) for key in ("name", "namespace", "labels", "annotations")}
    return {key: value for key, value in found.items() if key != "status"} | {"metadata": metadata}


def author_condition(cluster, kind, namespace, name, expected):
    """Waits for AuthorAuthorized to have that status, and returns it."""

    def reached():
        found = check_status(cluster.admin.get(kind, namespace, name)).get("AuthorAuthorized")
        assert found and found["status"] == expected, found
        return found

    return eventually(reached)
