"""A World in which objects that use hosts and volumes go through admission, and their Leases are kept."""

import asyncio

from hedgerow.api.labels import HOSTNAME
from hedgerow.authz.holds import change_of_hold
from hedgerow.authz.review import Review
from hedgerow.authz.uses import change_of_listing
from hedgerow.authz.volumes import change_of_binding
from hedgerow.features.uses.validate import validate_uses
from hedgerow.model.holders import NameLease
from hedgerow.model.uses import HOST_USERS
from tests.support.api import manifest
from tests.support.memory import World, problem_of, ref_of
from tests.support.uses import HOSTS, ingress

HOME = "hedgerow-system"


class Recording(Review):
    async def record(self, leases):
        for lease in leases:
            self.cluster.carry_out(lease)
        return [self.cluster.meta(lease.ref) for lease in leases]


def record_uses(world):
    """Plays the reconcilers of hosts, volumes and the namespaces' lists."""
    while planned := next(filter(None, _plans(world)), None):
        world.carry_out(planned[0])


def _plans(world):
    recorded = {lease.annotations.get(HOSTNAME) for lease in world.metas(NameLease.resource, HOME)} - {None}
    used = {use.name for kind in HOST_USERS.values() for user in world.every(kind) for use in user.uses}
    yield from (change_of_hold(world, host) for host in sorted(recorded | used))
    yield from (change_of_binding(world, name) for name in world.names("PersistentVolume"))
    yield from (change_of_listing(world, name) for name in sorted(world.names("Namespace")))


class UsesWorld(World):
    def __init__(self, tree, **settings):
        super().__init__(f"{tree} kube-system {HOME}", home=HOME, **settings)
        self.settle()

    def settle(self):
        super().settle()
        record_uses(self)
        return self

    def asks(self, ref, body, review=Review):
        """The deciding webhook's refusal of a tenant's dry run, or the empty string."""
        reviewing = review(self.author("tenant", ref.namespace), self.raw(ref))
        return problem_of(asyncio.run, validate_uses("", ref, body, reviewing))

    def why_not(self, namespace, *addresses, name="probe", **spec):
        body = manifest("Ingress", namespace, name, spec=ingress(*addresses, **spec))
        return self.asks(ref_of(body), body)

    def route(self, namespace, *addresses, name="web"):
        body = manifest("Ingress", namespace, name, spec=ingress(*addresses))
        assert self.asks(ref_of(body), body, Recording) == ""
        return self.stored_route(namespace, *addresses, name=name)

    def stored_route(self, namespace, *addresses, name="web"):
        """Without admission, and later than all before it."""
        return self.wait(minutes=1).add("Ingress", namespace, name, spec=ingress(*addresses)).settle()

    def listed(self, namespace, annotation=HOSTS):
        return self.ns(namespace).annotations.get(annotation, "")
