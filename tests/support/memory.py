"""Snapshots of plain manifests, for testing decisions, planners and validators without a cluster."""

import asyncio
import base64
import itertools
from datetime import UTC, datetime, timedelta

import msgspec

from hedgerow.analysis import simulate
from hedgerow.api.settings import SWITCHES, Settings
from hedgerow.authz.access import Author, RbacAuthorizer, UserInfo
from hedgerow.authz.authors import stamp
from hedgerow.authz.names import change_of_record
from hedgerow.authz.review import Review
from hedgerow.features.registry import handlers_of, wirings_of
from hedgerow.kube.changes import Delete
from hedgerow.kube.objects import Namespace, Ref, timestamp
from hedgerow.model.copies import Operation, desired_outcome
from hedgerow.model.desired import CopyState, Origin
from hedgerow.model.holders import NameLease, name_in
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.problem import Problem
from tests.support.api import api_version, encoded, manifest, path_of
from tests.support.cluster import role_ref, rule, subjects

TIER = "example.com/tier"  # a protected label
PAST, FUTURE = "2020-01-01T00:00:00Z", "2040-01-01T00:00:00Z"
EVERYTHING = {"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"]}
TENANT = [rule("get list create", each) for each in ("secrets", "configmaps", "subnamespaces.hedgerow.dev")]
ADMIN = [
    *(rule("get list create update patch delete", each) for each in ("secrets", "configmaps", "pods")),
    *(rule("create", f"{each}.hedgerow.dev") for each in ("subnamespaces", "exports", "imports", "scopedinstalls")),
    rule("create", "rolebindings.rbac.authorization.k8s.io"),
]
SETTINGS = {
    "excludedNamespaces": ["kube-system", "hedgerow-system"],
    "protectedLabels": [TIER, "cost-centre"],
    "deputies": [{"user": "deputy", "labels": ["cost-centre"]}],
    "restorers": ["restorer"],
    **{feature: {"enabled": True} for feature in SWITCHES},
}
_MODELS = {kind.__name__: kind for kind in handlers_of(wirings_of(msgspec.convert(SETTINGS, Settings)))}


def ref_of(body):
    group = api_version(body["kind"]).rpartition("/")[0]
    resource = path_of(body["kind"]).rpartition("/")[2] + (f".{group}" if group else "")
    return Ref(resource, body["metadata"].get("namespace", ""), body["metadata"]["name"])


def snapshot_of(*manifests, **settings):
    chosen = msgspec.convert({"sharing": {"enabled": True}, **settings}, Settings)
    snapshot = MemorySnapshot(chosen, ((ref_of(each), each) for each in manifests))
    snapshot.now = datetime(2030, 1, 1, tzinfo=UTC)
    return snapshot


def merged(old, patch):
    """As a JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    old = old if isinstance(old, dict) else {}
    return {key: value for key in {**old, **patch} if (value := _member(old, patch, key)) is not None}


def _member(old, patch, key):
    return merged(old.get(key), patch[key]) if key in patch else old[key]


def labelled(key, value):
    return {"selector": {"matchLabels": {key: value}}}


def decided_as(decision, expected):
    """`expected` is an effect, perhaps with words of the message: "Allow", or "Deny: is an excluded"."""
    effect, _, words = expected.partition(": ")
    return decision.verdict == effect and words in str(decision)


def answered_with(answer, words):
    """Without words, the answer must be empty too."""
    return words in answer if words else answer == ""


def problem_of(function, *arguments):
    """The words of the Problem that it raises, else the empty string."""
    try:
        function(*arguments)
    except Problem as problem:
        return str(problem)
    return ""


class World(MemorySnapshot):
    """A snapshot with every feature on. `World("a/b/c a/d x")` has the roots a and x, with b and d below a.

    The user `admin` holds everything, and `deputy` is a GitOps controller. `settings` are merged into SETTINGS.
    """

    def __init__(self, tree="", /, **settings):
        super().__init__(msgspec.convert(merged(SETTINGS, settings), Settings))
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self._numbers = itertools.count(1)
        self.grant("admin", "", EVERYTHING).add("ClusterRole", "", "admin", rules=ADMIN)
        for path in tree.split():
            for parent, name in itertools.pairwise([None, *path.split("/")]):
                if self.read("Namespace", "", name) is None:
                    labels = {"kubernetes.io/metadata.name": name, "hedgerow.dev/parent": parent}
                    self.add("Namespace", "", name, labels=merged({}, labels))

    def add(self, kind, namespace, name, /, **fields):
        """Stores it without admission."""
        body = self._as_stored(manifest(kind, namespace, name, **fields))
        self.put(ref_of(body), body)
        return self

    def _as_stored(self, body):
        number = str(next(self._numbers))
        stamps = {"uid": f"uid-{number}", "resourceVersion": number, "creationTimestamp": timestamp(self.now)}
        return {**body, "metadata": {**body["metadata"], **stamps, "generation": 1}}

    def secret(self, namespace, name, data=None, **fields):
        fields = {"type": "Opaque", "data": encoded(data or {"password": "first"}), **fields}
        return self.add("Secret", namespace, name, **fields)

    def grant(self, subject, namespace, *rules):
        """`subject` is a user's name, or a subject as in a binding."""
        name, kind = f"grant-{next(self._numbers)}", "RoleBinding" if namespace else "ClusterRoleBinding"
        holders = subjects(subject) if isinstance(subject, str) else [subject]
        self.add("ClusterRole", "", name, rules=list(rules))
        return self.add(kind, namespace, name, roleRef=role_ref("ClusterRole", name), subjects=holders)

    def patch(self, kind, namespace, name, /, **patch):
        self.put(_address(kind, namespace, name), merged(self.read(kind, namespace, name), patch))
        return self

    def label(self, namespace, labels):
        return self.patch("Namespace", "", namespace, metadata={"labels": labels})

    def terminate(self, kind, namespace, name):
        return self.patch(kind, namespace, name, metadata={"deletionTimestamp": timestamp(self.now)})

    def delete(self, kind, namespace, name):
        simulate.delete(self, _address(kind, namespace, name))
        return self

    def wait(self, **duration):
        self.now += timedelta(**duration)
        self.forget_results()
        return self

    def child(self, parent, name, **spec):
        """A namespace that the operator made for a SubNamespace."""
        return self.add("SubNamespace", parent, name, spec=spec).settle()

    def settle(self):
        """Plays the operator until it rests. The simulation leaves a copy's content as it is, so this updates it."""
        simulate.settle(self)
        for ref, _, _, action in self._actions():
            if action.operation is Operation.INSPECT:
                simulate._take(self, ref, action)
        return self.record_holders()

    def record_holders(self):
        """Plays the reconciler of names, for a world with a `home`."""
        leases = self.metas(NameLease.resource, self.settings.home) if self.settings.home else None
        names = {*self.names("Namespace"), *(name_in(Ref("", "", lease.name)) for lease in leases or ())}
        for name in sorted(names) if leases is not None else ():
            while planned := change_of_record(self, name):
                self.carry_out(planned[0])
        return self

    def carry_out(self, change):
        if isinstance(change, Delete):
            self.remove(change.ref)
        elif stored := self.raw(change.ref):
            self.put(change.ref, merged(stored, change.body))
        else:
            address = {"name": change.ref.name, "namespace": change.ref.namespace}
            self.put(change.ref, self._as_stored(merged(change.body, {"metadata": address})))

    def _actions(self):
        planners = simulate.planners_of(self)
        return [action for here in self.every(Namespace) for action in simulate.actions_in(self, planners, here)]

    def copies(self, consent):
        return [
            CopyState(desired, desired_outcome(desired, present, action)[0])
            for _, objects, present, action in self._actions()
            for desired in objects
            if consent in desired.consents
        ]

    def read(self, kind, namespace, name):
        return self.raw(_address(kind, namespace, name))

    def model(self, kind, namespace, name):
        return self.get(_MODELS[kind], namespace, name)

    def ns(self, name):
        return self.meta(Ref("namespaces", "", name))

    def names(self, kind, namespace=""):
        return {meta.name for meta in self.metas(_address(kind, "", "").resource, namespace)}

    def origins(self, kind, namespace):
        """The copies there: name to origin."""
        metas = self.metas(_address(kind, "", "").resource, namespace)
        return {meta.name: held.source for meta in metas if (held := Origin.of(meta))}

    def values(self, namespace, name):
        found = self.read("Secret", namespace, name)
        return found and {key: base64.b64decode(value).decode() for key, value in found["data"].items()}

    def line(self, name):
        """The ancestors that a namespace's labels claim, parent first."""
        labels, suffix = self.ns(name).labels, ".tree.hnc.x-k8s.io/depth"
        depths = {int(value): key.removesuffix(suffix) for key, value in labels.items() if key.endswith(suffix)}
        assert sorted(depths) == list(range(len(depths))) and depths.get(0) == name
        assert labels.get("hedgerow.dev/parent") == depths.get(1)
        return [depths[depth] for depth in range(1, len(depths))]

    def status(self, kind, namespace, name):
        return self._handlers(kind).status.plan(self, self.model(kind, namespace, name))

    def ready(self, kind, namespace, name):
        return self.status(kind, namespace, name).condition("Ready")

    def _handlers(self, kind):
        return handlers_of(wirings_of(self.settings))[_MODELS[kind]]

    def author(self, user, namespace, kind="Export", groups=()):
        return Author(UserInfo(user, groups=list(groups)), kind, namespace, self, RbacAuthorizer(self))

    def refusal(self, user, kind, namespace, name, /, review=Review, **fields):
        """Runs the kind's mutator and validator as a dry run, and returns the refusal or the empty string.

        It is an update if the object is stored. Afterwards `admitted` is the mutated object, and `warnings` are set.
        """
        handlers, model = self._handlers(kind), _MODELS[kind]
        reviewing = review(self.author(user, namespace, kind), self.model(kind, namespace, name))
        self.admitted, self.warnings = manifest(kind, namespace, name, **fields), reviewing.warnings

        async def admit():
            if handlers.mutate:
                patch = await handlers.mutate(msgspec.convert(self.admitted, model), reviewing)
                self.admitted = merged(self.admitted, patch or {})
            if model.is_consent:
                metadata = await stamp(msgspec.convert(self.admitted, model), reviewing)
                self.admitted = merged(self.admitted, {"metadata": metadata})
            await handlers.admit(msgspec.convert(self.admitted, model), reviewing)

        return problem_of(asyncio.run, admit())

    def write(self, user, kind, namespace, name, /, **fields):
        """Stores it through admission, which must allow it."""
        assert self.refusal(user, kind, namespace, name, **fields) == ""
        old, body = self.read(kind, namespace, name), self._as_stored(self.admitted)
        identity = {key: old["metadata"][key] for key in ("uid", "creationTimestamp")} if old else {}
        self.put(ref_of(body), merged(body, {"metadata": identity}))
        return self.settle()


def _address(kind, namespace, name):
    return ref_of({"kind": kind, "metadata": {"namespace": namespace, "name": name}})
