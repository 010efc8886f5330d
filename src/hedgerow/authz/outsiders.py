"""Which of a RoleBinding's subjects are outside its tree, and whether they flow down with it."""

from hedgerow.api.labels import PROPAGATE_PREFIX
from hedgerow.api.uses import EVERY
from hedgerow.authz.allow import ALLOW
from hedgerow.authz.rbac import EVERYONE
from hedgerow.kube.objects import Meta
from hedgerow.kube.rbac import RbacName, RoleBinding
from hedgerow.model.decision import Decision, deny
from hedgerow.model.hierarchy import tenant_of
from hedgerow.model.snapshot import Cluster
from hedgerow.model.teams import OWNERS

ASKS_TO_FLOW = {f"{PROPAGATE_PREFIX}all": "true"}
_ACCOUNT_PREFIXES = {"User": "system:serviceaccount:", "Group": "system:serviceaccounts:"}
_ANYONE = {"User": ("system:anonymous",), "Group": (EVERYONE, "system:unauthenticated", "system:serviceaccounts")}


def home_of_accounts(subject: RbacName) -> str:
    """The namespace whose ServiceAccounts it names, in any of the three spellings. Empty for people."""
    prefix = _ACCOUNT_PREFIXES.get(subject.kind)
    if prefix is None:
        return subject.namespace
    return subject.name.removeprefix(prefix).partition(":")[0] if subject.name.startswith(prefix) else ""


def outside_home(cluster: Cluster, namespace: str, subject: RbacName) -> str:
    """Its namespace if that is in another tree, `*` if it is everyone, and else empty."""
    if subject.name in _ANYONE.get(subject.kind, ()):
        return EVERY
    home = home_of_accounts(subject)
    return home if home and cluster.derive(tenant_of, home) != cluster.derive(tenant_of, namespace) else ""


def passes_outsiders_down(binding: Meta, role: str) -> bool:
    """It does if it says where it flows. A team's owners are the whole team's, wherever their accounts are."""
    says_where = any(binding.annotations.get(PROPAGATE_PREFIX + key) for key in ("select", "treeSelect"))
    flows_everywhere = binding.annotations.get(f"{PROPAGATE_PREFIX}all", "").strip().lower() in ("true", "t", "1")
    return says_where or flows_everywhere or (binding.name, role) == (OWNERS, "admin")


def is_agreed_with(binding: RoleBinding, subject: RbacName, home: str) -> Decision:
    """The binding is its owner's consent to the accounts that it names. Everyone is nobody in particular."""
    if home != EVERY:
        return ALLOW
    message = (
        f"It gives {binding.role_ref.name} in {binding.metadata.namespace} to {subject.name}, and so to every tenant."
    )
    return deny(message, "Name the users, groups or ServiceAccounts that need it.")
