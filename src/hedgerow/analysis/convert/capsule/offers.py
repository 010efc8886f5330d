"""A tenant's allowed host names, classes and external addresses, as ClusterExports for its tree."""

import re
from collections.abc import Callable, Iterator, Sequence
from ipaddress import ip_network

import regex

from hedgerow.analysis.convert.capsule.objects import Allowed, AllowedClasses, Tenant
from hedgerow.analysis.convert.capsule.trees import TenantTree
from hedgerow.analysis.convert.result import Conversion
from hedgerow.analysis.convert.usage import add_offer, note_unlisted
from hedgerow.api import uses
from hedgerow.api.cluster_exports import MOST_NAMES
from hedgerow.api.selectors import Selector

CLASSES: dict[str, Callable[[Tenant], AllowedClasses | None]] = {
    uses.STORAGE_CLASSES: lambda tenant: tenant.storage_classes,
    uses.PRIORITY_CLASSES: lambda tenant: tenant.priority_classes,
    uses.RUNTIME_CLASSES: lambda tenant: tenant.runtime_classes,
    uses.DEVICE_CLASSES: lambda tenant: tenant.device_classes,
    uses.INGRESS_CLASSES: lambda tenant: tenant.ingress_options.allowed_classes,
    uses.GATEWAY_CLASSES: lambda tenant: tenant.gateway_options.allowed_classes,
}
# Such as ^.*\.example\.com$. One with a bare dot, or no end, matches more than a domain.
_BELOW_A_DOMAIN = re.compile(r"\^?(?:\.|\[[^\]]+\])[*+]((?:\\\.[-a-z0-9]+){2,})\$")
_MATCH_SECONDS = 0.1


def add_offers(result: Conversion, trees: Sequence[TenantTree]) -> None:
    """Capsule lets a tenant that lists no class use them all, which takes a ClusterExport once another lists some."""
    restricted = [resource for resource, of in CLASSES.items() if any(of(tree.tenant.spec) for tree in trees)]
    options = [tree.tenant.spec.ingress_options for tree in trees]
    has_hosts = any(one.allowed_hostnames or one.hostname_collision_scope != "Disabled" for one in options)
    note_unlisted(result, [*restricted, *[uses.HOSTNAMES] * has_hosts])
    for tree in trees:
        offers = {uses.HOSTNAMES: _hosts(result, tree), uses.EXTERNAL_IPS: _addresses(result, tree)}
        offers |= {resource: _classes(result, tree, resource) for resource in restricted}
        for resource, names in offers.items():
            if not add_offer(result, tree.tenant.ref, tree.name, resource, sorted(set(names)), [tree.home]):
                tree.is_complete = False


def _hosts(result: Conversion, tree: TenantTree) -> Iterator[str]:
    options, about = tree.tenant.spec.ingress_options, tree.tenant.ref
    if options.hostname_collision_scope != "Disabled":
        result.note(about, "hosts are kept apart between trees. Within its tree, any namespace may use the same one.")
    if options.allowed_hostnames is None:
        return
    result.note(about, "it may also take a host that is free. A ClusterExport with no `to` reserves a domain.")
    yield from options.allowed_hostnames.allowed
    pattern = options.allowed_hostnames.allowed_regex
    if found := _BELOW_A_DOMAIN.fullmatch(pattern):
        yield uses.EVERY + found[1].replace("\\", "")
    elif pattern:
        tree.fail(result, "its allowedRegex for host names is not one domain. List its domains in a ClusterExport.")


def _addresses(result: Conversion, tree: TenantTree) -> Iterator[str]:
    for block in (tree.tenant.spec.service_options.external_ips or Allowed()).allowed:
        try:
            network = ip_network(block, strict=False)
        except ValueError:
            network = None
        if network and network.num_addresses <= MOST_NAMES:
            yield from map(str, network)
        else:
            result.fail(tree.tenant.ref, f"its externalIPs {block} are no small range. List them in a ClusterExport.")


def _classes(result: Conversion, tree: TenantTree, resource: str) -> Iterator[str]:
    allowed, about = CLASSES[resource](tree.tenant.spec), tree.tenant.ref
    if allowed is None:
        yield uses.EVERY
        return
    yield from allowed.allowed
    if allowed.default:
        yield allowed.default
        result.fail(about, f"it has no default of its own among {resource}. Name {allowed.default} in its objects.")
    selector = Selector(match_labels=allowed.match_labels, match_expressions=allowed.match_expressions)
    if not allowed.allowed_regex and selector == Selector():
        return
    present = result.snapshot.metas(resource, "")
    if not (present or result.snapshot.stored):
        result.fail(about, f"it chooses {resource} by pattern or label, and none was read. Convert from the cluster.")
        return
    result.note(about, f"it gets the {resource} that match today, and no later ones.")
    for meta in present:
        if (selector != Selector() and selector.matches(meta.labels)) or _matches(result, tree, allowed, meta.name):
            yield meta.name


def _matches(result: Conversion, tree: TenantTree, allowed: Allowed, name: str) -> bool:
    try:
        return bool(allowed.allowed_regex and regex.search(allowed.allowed_regex, name, timeout=_MATCH_SECONDS))
    except (regex.error, TimeoutError):
        result.fail(tree.tenant.ref, f"its allowedRegex {allowed.allowed_regex[:80]} cannot be used. List the classes.")
        return False
