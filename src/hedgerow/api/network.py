"""NetworkPolicies and Services, as far as they say who can connect. Files may hold null for any field."""

import msgspec

from hedgerow.kube.objects import Object


class _Part(msgspec.Struct, rename="camel", frozen=True, gc=False):
    pass


class LabelRequirement(_Part, frozen=True):
    key: str
    operator: str
    values: tuple[str, ...] | None = None


class LabelSelector(_Part, frozen=True):
    """Unlike `selectors.Selector` it has no limits of ours, as anyone may have written it."""

    match_labels: dict[str, str] | None = None
    match_expressions: tuple[LabelRequirement, ...] | None = None


class IPBlock(_Part, frozen=True):
    cidr: str
    except_: tuple[str, ...] | None = msgspec.field(default=None, name="except")


class PolicyPeer(_Part, frozen=True):
    namespace_selector: LabelSelector | None = None
    pod_selector: LabelSelector | None = None
    ip_block: IPBlock | None = None


class PolicyPort(_Part, frozen=True):
    protocol: str | None = None
    port: int | str | None = None
    end_port: int | None = None


class TrafficRule(_Part, frozen=True):
    from_: tuple[PolicyPeer, ...] | None = msgspec.field(default=None, name="from")
    to: tuple[PolicyPeer, ...] | None = None
    ports: tuple[PolicyPort, ...] | None = None


class PolicySpec(_Part, frozen=True):
    pod_selector: LabelSelector | None = None
    policy_types: tuple[str, ...] | None = None
    ingress: tuple[TrafficRule | None, ...] | None = None
    egress: tuple[TrafficRule | None, ...] | None = None


class NetworkPolicy(Object):
    resource = "networkpolicies.networking.k8s.io"

    spec: PolicySpec = PolicySpec()


class ServicePort(_Part, frozen=True):
    port: int
    protocol: str | None = None
    target_port: int | str | None = None


class ServiceSpec(_Part, frozen=True):
    type: str | None = None
    selector: dict[str, str] | None = None
    ports: tuple[ServicePort, ...] | None = None


class Service(Object):
    resource = "services"

    spec: ServiceSpec | None = None  # None: files only name it
