"""What is within reach of someone who gets into a Pod."""

from collections.abc import Mapping
from typing import NamedTuple

from hedgerow.api.paths import steps_of, value_at
from hedgerow.api.uses import POD_SPECS
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.memory import MemorySnapshot
from hedgerow.model.workloads import used_by

_PROJECTED_TOKEN = steps_of("volumes[*].projected.sources[*].serviceAccountToken")


class Pod(NamedTuple):
    ref: Ref  # in files, also a workload, which stands for its Pods
    uses: tuple[tuple[str, str], ...]  # resource and name, with the ServiceAccount whose token it has

    def is_called(self, name: str) -> bool:
        return name in ("", self.ref.name) or (self.ref.resource != "pods" and name.startswith(f"{self.ref.name}-"))


# By namespace, and under the empty name all of them. None: they may not be listed.
Pods = Mapping[str, list[Pod] | None]


def pod_of(ref: Ref, body: Json) -> Pod | None:
    """None if it has ended."""
    spec = value_at(body, POD_SPECS[ref.resource])
    if not isinstance(spec, dict) or value_at(body, ("status", "phase")) in ("Succeeded", "Failed"):
        return None
    has_token = spec.get("automountServiceAccountToken") is not False or value_at(spec, _PROJECTED_TOKEN) is not None
    account = str(spec.get("serviceAccountName") or spec.get("serviceAccount") or "default")
    return Pod(ref, (*sorted(used_by({"spec": spec})), *[("serviceaccounts", account)] * has_token))


def by_namespace(pods: list[Pod]) -> dict[str, list[Pod] | None]:
    found: dict[str, list[Pod]] = {}
    for pod in pods:
        found.setdefault(pod.ref.namespace, []).append(pod)
    return {**found, "": pods}


def pods_in_files(snapshot: MemorySnapshot) -> Pods:
    return by_namespace([pod for ref, body in snapshot.everything(*POD_SPECS) if (pod := pod_of(ref, body))])
