"""Plans of installs, drafted without a cluster."""

from hedgerow.authz.escalation import Existing
from hedgerow.authz.rbac import BoundRule
from hedgerow.features.install.offline import guessed_kinds
from hedgerow.features.install.plan import draft
from hedgerow.kube.objects import Ref
from hedgerow.kube.rbac import PolicyRule
from hedgerow.model.manifests import addressed
from tests.support.cluster import rule
from tests.support.memory import World

APP = Ref("scopedinstalls.hedgerow.dev", "a", "app")
SPEC = {"serviceAccountName": "installer", "source": {"configMaps": [{"name": "v1"}]}}
ROBOT = {"kind": "ServiceAccount", "name": "robot", "namespace": "a"}
CLUSTER = (
    World("a").add("ClusterRole", "", "view", rules=[rule("list", "pods")]).grant(ROBOT, "a", rule("get", "secrets"))
)
EXISTING = Existing(CLUSTER, "a", [BoundRule("a", PolicyRule(("list",), ("",), ("pods",)))])


def items_of(*manifests):
    return addressed(list(manifests), guessed_kinds(list(manifests)), APP)


def drafted(*manifests, account="installer", held=None):
    return draft(items_of(*manifests), account, [], EXISTING._replace(account_rules=held or EXISTING.account_rules))
