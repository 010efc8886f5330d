"""A toy feature, which the product knows nothing of.

A Gift copies a Secret into one namespace. A ConfigMap with the annotation `peeks-at` looks into another, unasked.
"""

from hedgerow.api.fields import Model
from hedgerow.api.kind import Kind
from hedgerow.authz.acts import brought_about
from hedgerow.authz.effects import reads
from hedgerow.authz.namespaces import is_included
from hedgerow.authz.withdrawals import may_withdraw
from hedgerow.features.contract import Copies, Feature, Finder, Handlers, OperatorRule, Rbac, Wiring
from hedgerow.kube.objects import Object
from hedgerow.model.crossing import Crossing, Way, whole_namespace
from hedgerow.model.decision import deny
from hedgerow.model.desired import Content, DesiredObject, Origin
from hedgerow.model.planners import CopyPlanner, StatusPlanner
from hedgerow.model.problem import Outcome

GIFT = Way(name="gift", noun="gift", plural="gifts", carries_value=True, breaks_receiver=True, is_ours=True)
PEEK = Way(name="peek", noun="peek", plural="peeks", carries_value=False, breaks_receiver=False, is_ours=False)


class GiftSpec(Model, frozen=True):
    to: str


class Gift(Kind, kw_only=True):
    resource = "gifts.hedgerow.dev"

    spec: GiftSpec


@brought_about.register
def _giving(gift: Gift, cluster, previous):
    yield reads(gift.ref._replace(resource="secrets"), "give it away")


def _receiver(gift):
    return gift.spec.to


def _plan(view, namespace):
    here = namespace.metadata.name
    for gift in view.find(Gift, _receiver, here):
        source, origin = gift.ref._replace(resource="secrets"), Origin("gifts", gift.ref.path)
        body = view.body(source)
        if not isinstance(body, Outcome):
            content, target = Content.build(origin, body, {}, {}), source._replace(namespace=here)
            yield DesiredObject(target, (gift.ref,), origin, content, because=is_included(view, here))


def _peeks(snapshot):
    for ref, _ in snapshot.everything("configmaps"):
        if there := snapshot.meta(ref).annotations.get("peeks-at"):
            refusal = deny(f"It peeks at {there}.", "Stop that.")
            yield Crossing(PEEK, whole_namespace(there), ref, (), refusal, refusal.outcome, at=("metadata",))


async def _validate(gift, review):
    return None


GIFTS = Feature(
    name="gifts",
    on_when=("sharing.enabled",),
    kinds=(Gift,),
    crossings=(Copies("gifts", GIFT, ("secrets", "limitranges")), Finder(PEEK, _peeks)),
    rbac=Rbac([OperatorRule("pods", "list", "patch")], admin=[Gift]),
    wiring=lambda settings: Wiring(
        watches={"secrets": Object},
        handlers={Gift: Handlers(_validate, StatusPlanner(lambda view, gift: None, ()))},
        planners=[CopyPlanner("gifts", ["secrets"], [Gift.resource], may_withdraw, _plan)],
    ),
)
