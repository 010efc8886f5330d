"""The back end on a real API server, with real users and the operator under its own ServiceAccount."""

from datetime import UTC, datetime, timedelta

from tests.support.api import Refused, eventually, path_of
from tests.support.cluster import unique
from tests.support.rule.existence import EXPIRED
from tests.support.rule.record import CONSENTS
from tests.support.rule.requests import Refusal
from tests.support.rule.state import ADMIN, DEPUTY, GROUPS, KINDS, Key, State

_CLUSTER_SCOPED = (
    "InstallPolicy",
    "ClusterExport",
    "PersistentVolume",
    "ClusterRoleBinding",
    "ClusterRole",
    "Namespace",
)


class InLab:
    def __init__(self, cluster, on_lost_access):
        self.prefix, self.on_lost_access = f"{unique('t')}-", on_lost_access
        self._cluster = cluster
        self._users = {ADMIN: cluster.admin, **{name: cluster.user(name, groups) for name, groups in GROUPS.items()}}
        self._users[DEPUTY] = cluster.user(DEPUTY)
        self.admin_rules = cluster.admin.get("ClusterRole", "", "admin")["rules"]

    def restart(self):
        with self._cluster.operator_stopped():
            pass

    restore = restart  # tests/slow/faults restores a real cluster

    def close(self):
        """The next example has the same users, who must not keep a cluster-wide right."""
        for key in self._objects(_CLUSTER_SCOPED):
            self._cluster.admin.delete(*key)

    def send(self, request):
        user, verb, key, body = request
        client = self._users[user]
        try:
            if verb == "create":
                return client.post(body, fieldValidation="Strict")
            if verb == "patch":
                return client.request("PATCH", path_of(*key), body, "application/merge-patch+json")
            return client.delete(*key)
        except Refused as error:
            if error.code >= 500:
                raise
            raise Refusal(str(error)) from None

    def at_rest(self, check):
        """A failed check is tried again, as the operator may be waiting to retry. A move or an install stays wrong."""
        eventually(lambda: check(eventually(self._resting, seconds=90)) or True, seconds=20)

    def _resting(self):
        before = self._objects(KINDS)
        for key, body in before.items():
            meta = body["metadata"]
            assert "deletionTimestamp" not in meta, f"{key} is still being deleted"
            if body.get("spec", {}).get("ttl") == EXPIRED:
                renewed = datetime.fromisoformat(meta["annotations"]["hedgerow.dev/renewed"])
                assert datetime.now(UTC) - renewed > timedelta(seconds=2), f"{key} is about to expire"
            assert "hedgerow.dev/arriving" not in meta.get("labels", {}), f"{key} is still arriving"
            if key.kind in CONSENTS:
                assert body.get("status", {}).get("observedGeneration") == meta["generation"], f"{key} has no status"
        self._cluster.idle()
        assert self._objects(KINDS) == before, "the operator is still writing"
        return State(before)

    def _objects(self, kinds):
        found = ((kind, body) for kind in kinds for body in self._cluster.admin.list(kind))
        keyed = {
            Key(kind, body["metadata"].get("namespace", ""), body["metadata"]["name"]): body for kind, body in found
        }
        return {key: body for key, body in keyed.items() if (key.namespace or key.name).startswith(self.prefix)}
