"""Constrained impersonation, from Kubernetes 1.36 on.

It takes `impersonate:MODE` on an identity, and `impersonate-on:MODE:VERB` on what each request is for. The request
must be allowed to that identity too, so the subject gains what both allow.
"""

from collections.abc import Iterator
from itertools import product

from hedgerow.analysis.who.grants import AccessGrant, Grants, Held, need
from hedgerow.analysis.who.paths import AccessRoute, PathStep, PermissionUse, named
from hedgerow.analysis.who.subjects import ACCOUNT, ALL_ACCOUNTS, GROUP, MASTERS, USER, Subject
from hedgerow.api.install import ScopedInstall
from hedgerow.api.sharing import Export, Import
from hedgerow.authz.rbac import IMPERSONATED
from hedgerow.kube.rbac import MODELS

_NODE, _NODES = "system:node:", Subject(GROUP, "", "system:nodes")
_IDENTITIES = {mode: need(f"impersonate:{mode}", resources[0]) for mode, resources in IMPERSONATED.items()}
_GROUPS = need("impersonate:user-info", IMPERSONATED["user-info"][1])
# Admission judges these by all that their writer holds, whatever the verbs that it is impersonated for.
_PASSES_ON = need(
    "create update patch",
    *(each.resource for each in MODELS),
    *(each.resource for each in (Export, Import, ScopedInstall)),
    "certificatesigningrequests/approval.certificates.k8s.io",
)

_Identity = tuple[Subject, tuple[tuple[AccessGrant, PermissionUse], ...]]


def by_constrained_impersonation(grants: Grants, held: Held) -> Iterator[AccessGrant]:
    limits = held.everywhere() if grants.has_impersonation_limits else []
    for limit, mode in ((grant, mode) for grant in limits for mode in grant.rights.impersonating):
        for identity, having in _identities(grants, held, mode):
            own = [grant for grant in dict.fromkeys((limit, *(grant for grant, _ in having))) if held.is_own(grant)]
            earlier = dict.fromkeys(step for grant in (limit, *own) for step in grant.gained_by)
            for gained in _within(grants, identity, limit, mode) if own else ():
                words = (
                    f"use {named(gained.binding)} as {'a member of ' * (identity.kind == GROUP)}{identity}, "
                    f"for the impersonate-on verbs of {named(limit.role)}"
                )
                step = PathStep(AccessRoute.IMPERSONATE, words, tuple(use for _, use in having), identity)
                yield from (gained._replace(binding=grant.binding, gained_by=(*earlier, step)) for grant in own)


def _identities(grants: Grants, held: Held, mode: str) -> Iterator[_Identity]:
    """Those that have bindings. No group can be asked for with an account or a node, which get their usual ones."""
    having = [(grant, use) for grant in held.everywhere() for use in grant.uses(_IDENTITIES[mode])]
    for grant, use in (each for each in having if mode == "serviceaccount" or each[0].covers_cluster):
        name = "" if (mode, use.permission.name) == ("associated-node", "*") else use.permission.name
        if mode == "associated-node" and name:  # the API server asks for `*`, never for the node's name
            continue
        yield from ((each, ((grant, use),)) for each in grants.of if _is_among(each, mode, grant.namespace, name))
    anyone = [each for each in having if each[0].covers_cluster and mode == "user-info"]
    for user, groups in product(anyone[:1], held.meeting("", _GROUPS)):
        name = groups[1].permission.name  # for a request with many groups, `*` stands for all
        for each in grants.of if groups[0].covers_cluster else ():
            if each.kind == GROUP and each != MASTERS and name in ("", "*", each.name):
                yield each, (groups, user)


def _is_among(subject: Subject, mode: str, namespace: str, name: str) -> bool:
    """An empty namespace or name stands for any."""
    if mode == "serviceaccount":
        is_there = bool(subject.home) and namespace in ("", subject.home)
        is_named = subject.kind != ACCOUNT or name in ("", subject.name)
        return (is_there and is_named) or subject == (GROUP, "", ALL_ACCOUNTS)
    if mode == "user-info":
        return subject.kind == USER and not subject.name.startswith(_NODE) and name in ("", subject.name)
    is_node = subject.kind == USER and subject.name.startswith(_NODE)
    return subject == _NODES or (is_node and name in ("", subject.name.removeprefix(_NODE)))


def _within(grants: Grants, identity: Subject, limit: AccessGrant, mode: str) -> Iterator[AccessGrant]:
    """The identity's grants, as far as the limit's place and verbs go."""
    theirs = [grant for some in grants.of[identity].values() for grant in some]
    narrowed = [
        grant._replace(
            rights=grants.impersonating(grant.rights, limit.rights, mode),
            namespace=grant.namespace or limit.namespace,
            covers_cluster=grant.covers_cluster and limit.covers_cluster,
        )
        for grant in theirs
        if not grant.namespace or limit.namespace in ("", grant.namespace)
    ]
    yield from narrowed
    writable = {grant.namespace for grant in narrowed if grant.rights.meeting(_PASSES_ON)}
    for grant in theirs:
        if "" in writable or grant.namespace in writable:
            yield grant
        elif not grant.namespace:
            yield from (grant._replace(namespace=namespace, covers_cluster=False) for namespace in sorted(writable))
