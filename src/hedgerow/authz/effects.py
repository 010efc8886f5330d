"""What an act can bring about, each with the right that would bring it about directly."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from hedgerow.api.labels import GROUP
from hedgerow.authz.deputies import ADMIN
from hedgerow.authz.rbac import BoundRule, Permission, expanded, on, rules_of
from hedgerow.kube.objects import Namespace, Ref
from hedgerow.kube.rbac import ClusterRole, RbacName, Role, RoleBinding
from hedgerow.model.snapshot import Cluster

APPROVE = Permission("approve", GROUP, "scopedinstalls")


class Deed(StrEnum):
    READS = "reads"
    WRITES = "writes"
    USES = "uses"  # an account
    GIVES = "gives"
    LIFTS = "lifts"
    DESTROYS = "destroys"


class Effect(NamedTuple):
    deed: Deed
    what: str  # follows the deed in a sentence
    to: str  # completes "and so may not"
    needs: Sequence[Permission]
    instead: Sequence[Permission] = ()  # holding all of these is enough too
    fix: str = ""  # another way out than to ask for the right
    is_private: bool = False  # `needs` names what the author may be unable to list

    def __str__(self) -> str:
        return f"{self.deed} {self.what}"


def label_need(key: str) -> Permission:
    return Permission("label", GROUP, "namespacelabels", key)


def attest_need(signer: str) -> Permission:
    return Permission("attest", "certificates.k8s.io", "signers", signer)


def on_namespace(name: str, verb: str) -> list[Permission]:
    """A RoleBinding in a namespace can give rights over the Namespace itself."""
    return on(Ref(Namespace.resource, name, name), verb)


def reads(source: Ref, to: str, verb: str = "") -> Effect:
    """Without a name it reads all that a selector may come to match."""
    return Effect(Deed.READS, _described(source), to, on(source, verb or ("get" if source.name else "list")))


def creates(target: Ref, to: str) -> Effect:
    return Effect(Deed.WRITES, _described(target), to, on(target._replace(name=""), "create"))


def edits(target: Ref, to: str, verb: str = "patch") -> Effect:
    return Effect(Deed.WRITES, _described(target), to, on(target, verb))


def uses(namespace: str, account: str) -> Effect:
    """Its author may impersonate the account, or holds all that the account does."""
    ref = Ref("serviceaccounts", namespace, account)
    return Effect(Deed.USES, str(ref), f"use the account {account}", on(ref, "impersonate"))


def lifts(what: str, needs: Sequence[Permission], to: str = "", fix: str = "") -> Effect:
    return Effect(Deed.LIFTS, what, to or f"lift {what}", needs, fix=fix)


def gives_role(cluster: Cluster, role: RbacName, home: str, namespace: str, what: str) -> Effect:
    """By Kubernetes' own rule for a RoleBinding. A Role is that of `home`."""
    rules = expanded(BoundRule(namespace, rule) for rule in rules_of(cluster, role, home) or ())
    resource = ClusterRole.resource if role.kind == "ClusterRole" else Role.resource
    return Effect(Deed.GIVES, what, f"give {what}", rules, on(Ref(resource, namespace, role.name), "bind"))


def gives_away(cluster: Cluster, namespace: str, what: str) -> Iterator[Effect]:
    """Whoever gets a namespace can make themselves its admin, whatever is bound there now."""
    as_admin = gives_role(cluster, ADMIN, "", namespace, what)
    yield as_admin._replace(needs=list(dict.fromkeys((*on(Ref("secrets", namespace), "list"), *as_admin.needs))))
    yield as_admin._replace(needs=on(Ref(RoleBinding.resource, namespace), "create"), instead=())


def destroys_namespace(cluster: Cluster, name: str, rights_in: str) -> Effect:
    """It takes the right to delete all that an admin could. `rights_in` is where the author has the rights for it."""
    as_admin = gives_role(cluster, ADMIN, "", rights_in, "").needs
    deletions = (*on(Ref("secrets", rights_in), "delete"), *(need for need in as_admin if need.verb == "delete"))
    what, instead = f"{name}, with all that is in it", on_namespace(name, "delete")
    fix = "Set spec.deletionPolicy to Keep, or have someone who holds that write this."
    return Effect(Deed.DESTROYS, what, f"destroy {what}", list(dict.fromkeys(deletions)), instead, fix)


def combined(effects: Iterable[Effect]) -> list[Effect]:
    """Those that serve one purpose become one, so that a refusal names all that it lacks."""
    by_purpose: dict[object, Effect] = {}
    for effect in effects:
        first = by_purpose.setdefault((effect.to, *effect.instead), effect)
        if first is not effect:
            by_purpose[effect.to, *effect.instead] = first._replace(needs=[*first.needs, *effect.needs])
    return list(by_purpose.values())


def needs_in(effects: Iterable[Effect]) -> list[Permission]:
    """Without the use of accounts."""
    return list(dict.fromkeys(need for effect in effects if effect.deed is not Deed.USES for need in effect.needs))


def accounts_in(effects: Iterable[Effect]) -> list[Ref]:
    needs = (effect.needs[0] for effect in effects if effect.deed is Deed.USES)
    return [Ref(need.resource, need.namespace, need.name) for need in needs]


def _described(ref: Ref) -> str:
    plural = ref.resource.partition(".")[0]
    return str(ref) if ref.name else f"{plural} {f'in {ref.namespace}' if ref.namespace else 'cluster-wide'}"
