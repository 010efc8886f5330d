"""NetworkPolicies and Services, as far as they say who can connect. Files may hold null for any field."""

from typing import Annotated, Literal

import msgspec

from hedgerow.kube.objects import Object

# No stricter than any API server, so that only a mistake in a file is refused.
_Protocol = Literal["TCP", "UDP", "SCTP"]
_PortName = Annotated[str, msgspec.Meta(pattern="[a-z]")]
_Cidr = Annotated[str, msgspec.Meta(pattern="^[0-9A-Fa-f:.]+/[0-9]+$")]


class _Part(msgspec.Struct, rename="camel", frozen=True, gc=False):
    pass


class LabelRequirement(_Part, frozen=True):
    key: str
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    values: tuple[str, ...] | None = None


class LabelSelector(_Part, frozen=True):
    """Unlike `selectors.Selector` it has no limits of ours, as anyone may have written it."""

    match_labels: dict[str, str] | None = None
    match_expressions: tuple[LabelRequirement, ...] | None = None


class IPBlock(_Part, frozen=True):
    cidr: _Cidr
    except_: tuple[_Cidr, ...] | None = msgspec.field(default=None, name="except")


class PolicyPeer(_Part, frozen=True):
    namespace_selector: LabelSelector | None = None
    pod_selector: LabelSelector | None = None
    ip_block: IPBlock | None = None


class PolicyPort(_Part, frozen=True):
    protocol: _Protocol | None = None
    port: int | _PortName | None = None
    end_port: int | None = None


class TrafficRule(_Part, frozen=True):
    from_: tuple[PolicyPeer, ...] | None = msgspec.field(default=None, name="from")
    to: tuple[PolicyPeer, ...] | None = None
    ports: tuple[PolicyPort, ...] | None = None


class PolicySpec(_Part, frozen=True):
    pod_selector: LabelSelector | None = None
    policy_types: tuple[Literal["Ingress", "Egress"], ...] | None = None
    ingress: tuple[TrafficRule | None, ...] | None = None
    egress: tuple[TrafficRule | None, ...] | None = None


class NetworkPolicy(Object):
    resource = "networkpolicies.networking.k8s.io"

    spec: PolicySpec = PolicySpec()


class ServicePort(_Part, frozen=True):
    port: int
    protocol: _Protocol | None = None
    target_port: int | str | None = None


class ServiceSpec(_Part, frozen=True):
    type: str | None = None
    cluster_ip: str | None = msgspec.field(default=None, name="clusterIP")
    selector: dict[str, str] | None = None
    ports: tuple[ServicePort, ...] | None = None


class Service(Object):
    resource = "services"

    spec: ServiceSpec | None = None  # None: files only name it
