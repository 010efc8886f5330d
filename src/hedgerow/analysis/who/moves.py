"""What each subject can attain in one go: a value, an import, or another identity."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from hedgerow.analysis.who.gains import add_gains
from hedgerow.analysis.who.grants import AccessGrant, Grants, Held, Need, need
from hedgerow.analysis.who.paths import ROUTE_ORDER, AccessRoute, Attains, Goal, Move, PathStep, PermissionUse, named
from hedgerow.analysis.who.pods import Pods
from hedgerow.analysis.who.subjects import ACCOUNT, INSTALL, MASTERS, Subject
from hedgerow.api.install import ScopedInstall, Source
from hedgerow.api.labels import GROUP
from hedgerow.api.settings import Deputy
from hedgerow.api.sharing import Export, Import, ImportSpec
from hedgerow.api.tree import SubNamespace
from hedgerow.api.uses import POD_SPECS
from hedgerow.authz.acts import effects_of
from hedgerow.authz.deputies import beyond_deputy, listed_deputy
from hedgerow.authz.effects import needs_in
from hedgerow.authz.exports import is_token, token_account
from hedgerow.authz.installs import policies_for
from hedgerow.authz.policies import coverage
from hedgerow.authz.rbac import TooManyPermissions, account_privileges
from hedgerow.kube.objects import Meta, Namespace, Ref, meta_of
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.workloads import USABLE

ACCOUNTS, USERS, GROUPS, _PODS = "serviceaccounts", "users", "groups", "pods"
_WRITES = "create update patch"
_READS = "get list watch"
_REPLIES = "patch delete deletecollection"  # a deletion that orphans dependents is answered with the whole object
_IN_A_POD = (*USABLE, ACCOUNTS)


class _Way(NamedTuple):
    """One permission that is enough."""

    route: AccessRoute
    need: Need
    words: str
    goals: tuple[str, ...]
    same_name: bool = True  # a rule for one name leads only to the goal of that name
    cluster_scoped: bool = False
    attains: Attains = Attains.OBJECT


_NEW_POD = _Way(AccessRoute.POD, need("create", _PODS), "run a Pod that uses it", _IN_A_POD, same_name=False)
_WORKLOAD = _NEW_POD._replace(need=need(_WRITES, *(spec for spec in POD_SPECS if spec != _PODS)))
_WEBHOOKS = (f"{each}webhookconfigurations.admissionregistration.k8s.io" for each in ("mutating", "validating"))
_WAYS = (
    *(_Way(AccessRoute.READ, need(_READS, each), "", (each,)) for each in USABLE),
    *(_Way(AccessRoute.WRITE, need(_REPLIES, each), "read it in the reply", (each,)) for each in USABLE),
    _NEW_POD,
    _WORKLOAD,
    _Way(
        AccessRoute.POD, need("update patch", "pods/ephemeralcontainers"), "add a container that uses it", USABLE, False
    ),
    _Way(AccessRoute.IMPERSONATE, need("impersonate", ACCOUNTS), "", (ACCOUNTS,)),
    _Way(AccessRoute.IMPERSONATE, need("impersonate", USERS), "", (USERS,), cluster_scoped=True),
    _Way(AccessRoute.TOKEN, need("create", f"{ACCOUNTS}/token"), "", (ACCOUNTS,)),
    _Way(AccessRoute.WEBHOOK, need(_WRITES, *_WEBHOOKS), "be sent it when it is written", USABLE, False, True),
)
# A WebSocket is opened with `get`.
_INTO_PODS = (
    _Way(AccessRoute.EXEC, need("create get", "pods/exec", "pods/attach"), "", (_PODS,)),
    _Way(AccessRoute.EXEC, need("update patch", _PODS, "pods/ephemeralcontainers"), "", (_PODS,)),
    _Way(AccessRoute.EXEC, need("create get", "nodes/proxy"), "", (_PODS,), False, True),
)
_CSRS = "certificatesigningrequests.certificates.k8s.io"
_REQUEST, _APPROVAL = need("create", _CSRS), need("update patch", _CSRS.replace(".", "/approval.", 1))
_SIGNER = need("approve", "signers.certificates.k8s.io")
_CLIENT_SIGNERS = ("", "kubernetes.io/*", "kubernetes.io/kube-apiserver-client")
_OVERRIDE = need("override", f"copies.{GROUP}", by_name=False)
_IMPERSONATE_GROUPS, _IMPERSONATE_ANYONE = need("impersonate", GROUPS), need("impersonate", USERS, ACCOUNTS)
_TOKEN_SECRET = [need("create", "secrets"), need(f"{_READS} {_REPLIES}", "secrets")]
_NEW_IMPORT, _NEW_EXPORT, _NEW_INSTALL = (need(_WRITES, each.resource) for each in (Import, Export, ScopedInstall))
_LABEL, _NEW_CHILD = need("update patch", Namespace.resource), need("create", SubNamespace.resource)
_CHANGE = {each: need(_WRITES, each) for each in USABLE}


class Moves:
    """Ask `pod_namespaces`, and give those Pods to `resolve`, before reading `of`."""

    def __init__(self, snapshot: MemorySnapshot, caller: tuple[Subject, ...] = ()) -> None:
        """The subjects of `caller` are one person, whose moves are filed under the first."""
        self._snapshot = snapshot
        self.grants = Grants(snapshot)
        self._ways = (*_WAYS, *_referring(snapshot))
        self._installs = [
            scoped_install
            for scoped_install in snapshot.every(ScopedInstall)
            if _is_unattended(snapshot, scoped_install)
        ]
        self._values: dict[str, list[tuple[Ref, ScopedInstall]]] = {}
        for install in (install for install in self._installs if install.spec.approval == "Automatic"):
            for source in install.spec.values_from:
                for key in ("", namespace := install.metadata.namespace):
                    self._values.setdefault(key, []).append((source.place(namespace)[0], install))
        self.of = {each: list(self._of((each,))) for each in self.grants.of}
        self.of |= dict(map(_acting_as_account, self._installs))
        unchecked = PathStep(AccessRoute.READ, "The API server allows its members everything, without asking RBAC")
        self.of[MASTERS] = [Move(MASTERS, None, (unchecked,), Goal(each)) for each in USABLE]
        if len(caller) > 1:
            self.of[caller[0]] = [*self._of(caller), *(self.of[MASTERS] if MASTERS in caller else ())]

    def pod_namespaces(self) -> set[str]:
        """Where it matters what the Pods use. The empty name stands for all."""
        return {move.goal.namespace for moves in self.of.values() for move in moves if move.goal.resource == _PODS}

    def resolve(self, pods: Pods) -> None:
        """Follows the moves into Pods, and those to Secrets that hold a token."""
        tokens = _tokens(self._snapshot)
        for subject, moves in self.of.items():
            found = [each for move in moves for each in _inside(move, pods)]
            found += [token for move in found for token in _with_tokens(move, tokens)] if tokens else ()
            distinct: dict[tuple[Ref | None, AccessRoute, Goal], Move] = {}
            for move in sorted(found, key=lambda each: (len(each.steps), ROUTE_ORDER[each.steps[0].route])):
                distinct.setdefault((move.binding, move.steps[0].route, move.goal), move)
            self.of[subject] = list(distinct.values())

    def _of(self, subjects: tuple[Subject, ...]) -> Iterator[Move]:
        subject, held, settings = subjects[0], Held(self.grants, subjects), self._snapshot.settings
        add_gains(self.grants, held)
        is_guarded = not (settings.observe_only or subject.user in settings.restorers or held.meeting("", _OVERRIDE))
        found = [each for grants in held.own.values() for grant in grants for each in self._alone(grant)]
        for namespace in held.namespaces():
            found += self._combined(held, namespace, subject.user)
        for grant, step, goal in found:
            is_write = is_guarded and step.route is AccessRoute.WRITE
            yield Move(subject, grant.binding, (*grant.gained_by, step), goal, is_write)

    def _alone(self, grant: AccessGrant) -> Iterator[tuple[AccessGrant, PathStep, Goal]]:
        runs_pods = grant.rights.meeting(_NEW_POD.need) or grant.rights.meeting(_WORKLOAD.need)
        for way in self._ways if runs_pods else (*self._ways, *_INTO_PODS):
            if not grant.rights.meeting(way.need) or (way.cluster_scoped and not grant.covers_cluster):
                continue
            for use in grant.uses(way.need)[: None if way.same_name else 1]:
                step, name = PathStep(way.route, way.words, (use,)), use.permission.name * way.same_name
                for resource in way.goals:
                    shown = (
                        step._replace(words="run a Pod")
                        if (way.route, resource) == (AccessRoute.POD, ACCOUNTS)
                        else step
                    )
                    yield grant, shown, Goal(resource, grant.namespace, name, way.attains)
        for ref, install in self._values.get(grant.namespace, ()):
            for use in (use for use in grant.uses(_CHANGE[ref.resource]) if use.permission.name in ("", ref.name)):
                yield (
                    grant,
                    PathStep(AccessRoute.INSTALL, f"change the values in {ref}", (use,), object=ref),
                    Goal(*install.ref),
                )

    def _combined(self, held: Held, namespace: str, user: str) -> Iterator[tuple[AccessGrant, PathStep, Goal]]:
        """The moves that take several permissions, which may come from several bindings."""
        deputy = listed_deputy(self._snapshot.settings, user)  # one that is not listed holds everything anyway

        def by(
            needs: list[Need], route: AccessRoute, words: str, *goals: Goal
        ) -> list[tuple[AccessGrant, PathStep, Goal]]:
            ways = held.together(namespace, needs)
            return [(grant, PathStep(route, words, uses), goal) for grant, uses in ways for goal in goals]

        words = "have a token written into a new Secret"
        yield from by(_TOKEN_SECRET, AccessRoute.TOKEN, words, Goal(ACCOUNTS, namespace))
        for resource in USABLE if held.meeting(namespace, _NEW_IMPORT) else ():
            needs = [_NEW_IMPORT, *self._import_needs(resource, namespace, deputy)]
            for more, words, attains in (
                ([], "import it", Attains.IMPORT),
                ([_LABEL], "label the namespace and import it", Attains.IMPORT_BY_LABEL),
                ([_NEW_CHILD], "create a child and import it there", Attains.IMPORT_BELOW),
            ):
                yield from by([*more, *needs], AccessRoute.IMPORT, words, Goal(resource, namespace, "", attains))
        if deputy:
            goals = (Goal(each, namespace) for each in USABLE)
            yield from by([_NEW_EXPORT], AccessRoute.EXPORT, "export it, as a deputy", *goals)
            if held.meeting(namespace, _NEW_INSTALL) and not held.meeting(namespace, _NEW_POD.need):
                accounts = self._deputy_accounts(deputy, namespace)
                yield from by([_NEW_INSTALL], AccessRoute.INSTALL, "install, as a deputy", *accounts)
        yield from _as_groups(held, namespace)
        yield from _by_certificate(held) if not namespace else ()

    def _import_needs(self, resource: str, namespace: str, deputy: Deputy | None) -> Iterator[Need]:
        """What admission asks of an Import's author, and the right to read the copy."""
        consent = Import(metadata=Meta(namespace=namespace), spec=ImportSpec(from_="any", resource=resource))
        for each in needs_in(effects_of(self._snapshot, consent, None)):
            if not deputy or beyond_deputy(self._snapshot, deputy, namespace, [each]):
                yield need(each.verb, resource, by_name=False)
        yield need(_READS, resource)

    def _deputy_accounts(self, deputy: Deputy, namespace: str) -> Iterator[Goal]:
        """Any other author of an install holds all that its account does, and so gains nothing."""
        for each in self.grants.of:
            if each.kind == ACCOUNT and namespace in ("", each.namespace):
                with suppress(TooManyPermissions):  # admission refuses that too
                    privileges = account_privileges(self._snapshot, each.namespace, each.name)
                    if not beyond_deputy(self._snapshot, deputy, each.namespace, privileges):
                        yield Goal(ACCOUNTS, each.namespace, each.name)


def _as_groups(held: Held, namespace: str) -> Iterator[tuple[AccessGrant, PathStep, Goal]]:
    """A group can be impersonated only together with some user or account."""
    for groups, use in held.meeting("", _IMPERSONATE_GROUPS):
        anyone = ((grant, one) for grant in held.in_force(namespace) for one in _impersonated(grant))
        for other, one in anyone if groups.covers_cluster else ():
            for grant in (each for each in (groups, other) if held.is_own(each) and other.namespace == namespace):
                yield grant, PathStep(AccessRoute.IMPERSONATE, "", (use, one)), Goal(GROUPS, "", use.permission.name)


def _impersonated(grant: AccessGrant) -> list[PermissionUse]:
    return grant.uses(_IMPERSONATE_ANYONE if grant.covers_cluster else need("impersonate", ACCOUNTS))[:1]


def _by_certificate(held: Held) -> Iterator[tuple[AccessGrant, PathStep, Goal]]:
    signers = [use for _, use in held.meeting("", _SIGNER) if use.permission.name in _CLIENT_SIGNERS]
    for grant, uses in held.together("", [_REQUEST, _APPROVAL, _SIGNER]) if signers else ():
        step = PathStep(AccessRoute.CERTIFICATE, "get a client certificate", (*uses[:2], signers[0]))
        yield from ((grant, step, Goal(each)) for each in (USERS, GROUPS, ACCOUNTS) if grant.covers_cluster)


def _referring(snapshot: MemorySnapshot) -> Iterator[_Way]:
    """Another operator reads what its objects refer to, for whoever writes them."""
    for resource, policies in coverage(snapshot).items() if snapshot.settings.references.enabled else ():
        referents = {reference.resource for policy in policies for reference in policy.spec.references}
        if goals := tuple(each for each in USABLE if each in referents):
            way = _Way(AccessRoute.REFER, need(_WRITES, resource), "have its operator read it", goals, same_name=False)
            yield from (way, way._replace(attains=Attains.REFERENCE))


def _is_unattended(snapshot: MemorySnapshot, install: ScopedInstall) -> bool:
    """Whether it can change with no Approval, whose author would have to hold what the account does."""
    spec, policies = install.spec, policies_for(snapshot, install.metadata.namespace)
    if "Manual" in (spec.approval, *(each.approval for _, each in policies)):
        return False
    return _follows_a_host(spec.source) or (spec.approval == "Automatic" and bool(spec.values_from))


def _follows_a_host(source: Source) -> bool:
    is_pinned = (
        (source.git and re.fullmatch("[0-9a-f]{40}", source.git.ref))
        or (source.http and source.http.sha256)
        or (source.image and "@" in source.image.ref)
    )
    return bool(source.address) and not is_pinned


def _acting_as_account(install: ScopedInstall) -> tuple[Subject, list[Move]]:
    subject, spec = Subject(INSTALL, *install.ref[1:]), install.spec
    what = "source" if _follows_a_host(spec.source) else "values"
    limit = ", within what its last plan needed and granted" if spec.approval == "OnEscalation" else ""
    words = f"Whoever changes the {what} of {named(install.ref)} decides what it applies{limit}"
    goal = Goal(ACCOUNTS, subject.namespace, spec.service_account_name)
    return subject, [Move(subject, None, (PathStep(AccessRoute.INSTALL, words, object=install.ref),), goal)]


def _inside(move: Move, pods: Pods) -> Iterable[Move]:
    if move.goal.resource != _PODS:
        return (move,)
    (*earlier, last), (_, namespace, name, _) = move.steps, move.goal
    if (found := pods.get(namespace, [])) is None:
        steps = (*earlier, last._replace(words="get into a Pod that uses it, if there is one"))
        return [move._replace(steps=steps, goal=Goal(each, namespace)) for each in _IN_A_POD]
    first: dict[Goal, Ref] = {}
    for pod in (each for each in found if each.is_called(name)):
        for resource, used in pod.uses:
            first.setdefault(Goal(resource, pod.ref.namespace, used), pod.ref)
    return [
        move._replace(steps=(*earlier, last._replace(words=f"get into {pod}, which uses it", object=pod)), goal=goal)
        for goal, pod in first.items()
    ]


def _tokens(snapshot: MemorySnapshot) -> dict[Goal, list[tuple[Ref, str]]]:
    """The Secrets that hold a token, with its account, under each goal that includes them."""
    found: dict[Goal, list[tuple[Ref, str]]] = {}
    for ref, body in snapshot.everything("secrets"):
        if is_token(ref, meta := meta_of(body)):
            for goal in Goal(*ref).and_wider():
                found.setdefault(goal, []).append((ref, token_account(meta)))
    return found


def _with_tokens(move: Move, tokens: dict[Goal, list[tuple[Ref, str]]]) -> Iterator[Move]:
    for ref, account in tokens.get(move.goal, ()):
        step = PathStep(AccessRoute.TOKEN, f"{ref} holds a token", object=ref)
        yield Move(move.subject, move.binding, (*move.steps, step), Goal(ACCOUNTS, ref.namespace, account))
