"""How the node's programs are set up to run without cgroups, in a user namespace."""

import json

INSIDE = "/run/lab"  # where the node sees the lab's files, and runs its programs
ADDRESS = "10.200.0.1"
POD_NETWORK = "10.244.0.0/24"
SOCKET = "/run/containerd/containerd.sock"
API_HOSTS = (ADDRESS, "10.96.0.1", "kubernetes.default.svc")

SCHEDULER_FLAGS = ("--kubeconfig=node/kube-scheduler.kubeconfig", "--leader-elect=false", "--secure-port=0")
KUBELET_FLAGS = ("--config=node/kubelet.json", "--kubeconfig=node/kubelet.kubeconfig", f"--node-ip={ADDRESS}")
# Only its firewall. The rest has known flaws in this version, and kube-proxy does that work.
ROUTER_FLAGS = (
    *("--run-router=false", "--run-service-proxy=false", "--enable-cni=false", "--health-port=0"),
    *(
        "--kubeconfig=node/kube-router.kubeconfig",
        "--hostname-override=node",
        "--service-cluster-ip-range=10.96.0.0/16",
    ),
)
# What the DNS server and the enforcer may read.
NETWORK_READS = (
    "nodes,pods,namespaces,services,endpoints,endpointslices.discovery.k8s.io,networkpolicies.networking.k8s.io"
)

_COREFILE = f"""\
.:53 {{
    bind {ADDRESS}
    kubernetes cluster.local {{
        kubeconfig node/coredns.kubeconfig hedgerow-lab
    }}
}}
"""
_CONTAINERD = """\
version = 2
[plugins."io.containerd.internal.v1.opt"]
path = "/var/lib/containerd-opt"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "busybox:lab"
disable_cgroup = true
disable_apparmor = true
restrict_oom_score_adj = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "{plugins}"
conf_dir = "{inside}/node/cni"
"""


def control_plane_flags() -> tuple[dict[str, object], dict[str, object]]:
    """What the API server's flags, and the controller manager's, have besides or instead of the plain lab's."""
    api: dict[str, object] = {
        "bind-address": "0.0.0.0",
        "advertise-address": ADDRESS,
        "endpoint-reconciler-type": "lease",
        "authorization-mode": "Node,RBAC",
        "enable-admission-plugins": "NodeRestriction,OwnerReferencesPermissionEnforcement",  # as on OpenShift
        "kubelet-client-certificate": "pki/api-server.crt",
        "kubelet-client-key": "pki/api-server.key",
        "kubelet-preferred-address-types": "InternalIP",
    }
    return api, {"controllers": "*", "flex-volume-plugin-dir": "/var/lib/volume-plugins"}


def files(plugins: str) -> dict[str, str]:
    kubelet = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "featureGates": {"KubeletInUserNamespace": True},
        "containerRuntimeEndpoint": f"unix://{SOCKET}",
        "authentication": {"x509": {"clientCAFile": f"{INSIDE}/pki/ca.crt"}},
        "cgroupsPerQOS": False,
        "enforceNodeAllocatable": [],
        "failSwapOn": False,
        "failCgroupV1": False,
        "localStorageCapacityIsolation": False,
        "makeIPTablesUtilChains": False,
        "evictionHard": {"memory.available": "1Mi"},
        "imageGCHighThresholdPercent": 100,  # no image could be pulled again
        "resolvConf": "",
        "clusterDNS": [ADDRESS],
        "clusterDomain": "cluster.local",
        "volumePluginDir": "/var/lib/volume-plugins",
    }
    proxy = {
        "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
        "kind": "KubeProxyConfiguration",
        "clientConnection": {"kubeconfig": "node/kube-proxy.kubeconfig"},
        "mode": "nftables",
        "clusterCIDR": POD_NETWORK,
        "conntrack": {"maxPerCore": 0, "tcpEstablishedTimeout": "0s", "tcpCloseWaitTimeout": "0s"},
    }
    addresses = {"type": "host-local", "subnet": POD_NETWORK, "routes": [{"dst": "0.0.0.0/0"}]}
    network = {"cniVersion": "1.0.0", "name": "lab", "plugins": [{"type": "ptp", "ipam": addresses}]}
    return {
        "containerd.toml": _CONTAINERD.format(plugins=plugins, inside=INSIDE),
        "Corefile": _COREFILE,
        "kubelet.json": json.dumps(kubelet),
        "kube-proxy.json": json.dumps(proxy),
        "cni/lab.conflist": json.dumps(network),
    }
