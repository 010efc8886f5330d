"""What the operator runs for ClusterExports, hosts and volumes."""

from hedgerow.features.runtime import Runtime, Webhooks
from hedgerow.features.uses.reconcile import CollisionReconciler, HoldReconciler, ListingReconciler, VolumeReconciler
from hedgerow.features.uses.webhook import Asker
from hedgerow.webhook.keys import ASKS

CLUSTER_EXPORTS = Runtime(
    lambda leader: [ListingReconciler(leader.ctx)],
    webhooks=lambda admitter: Webhooks({ASKS: Asker(admitter.cache).handle}),
)
HOSTS = Runtime(lambda leader: (HoldReconciler(leader.ctx), CollisionReconciler(leader.ctx)))
VOLUMES = Runtime(lambda leader: [VolumeReconciler(leader.ctx)])
