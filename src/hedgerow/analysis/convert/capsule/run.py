"""Converts all of Capsule's kinds, in the order in which the output is applied: limits come before access."""

from hedgerow.analysis.convert.capsule.access import add_access
from hedgerow.analysis.convert.capsule.limits import add_limits, add_namespaces, add_shared_quotas
from hedgerow.analysis.convert.capsule.objects import Configuration, Tenant, TenantOwner, read, report_other_kinds
from hedgerow.analysis.convert.capsule.offers import add_offers
from hedgerow.analysis.convert.capsule.replication import add_replications
from hedgerow.analysis.convert.capsule.trees import adopt, trees_of
from hedgerow.analysis.convert.result import Conversion
from hedgerow.model.memory import MemorySnapshot


def convert(snapshot: MemorySnapshot, result: Conversion) -> None:
    configurations = [each.spec for each in read(result, Configuration)]
    trees, owners = trees_of(result, read(result, Tenant)), read(result, TenantOwner)
    homes = {tree.name: tree.home for tree in trees}
    for tree in trees:
        add_namespaces(result, tree)
        add_limits(result, tree, homes)
    add_shared_quotas(result, trees)
    add_offers(result, trees)
    add_replications(result, trees, homes, configurations)
    for tree in trees:
        tree.is_complete &= not tree.tenant.spec.cordoned
        adopt(result, tree)
        add_access(result, tree, owners)
    forces_prefix = any(each.force_tenant_prefix for each in configurations)
    forces_prefix |= any(each.tenant.spec.force_tenant_prefix for each in trees)
    if forces_prefix and not snapshot.settings.tree.require_prefix:
        result.notes.append("Set the chart's tree.requirePrefix, which replaces Capsule's forceTenantPrefix.")
    report_other_kinds(result)
