"""The health of a live object, by the rules of kstatus, except that a Job must complete and a Pod must not fail.

An Argo Rollout, which has none of kstatus' conditions, is judged by its phase.
An object's own messages could hold anything, so only known phrases of them are quoted.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from hedgerow.api.kind import Reason
from hedgerow.api.paths import value_at
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.problem import Outcome

# These have no condition that says why their Pods are refused.
REFUSED_IN_EVENTS = ("statefulsets.apps", "daemonsets.apps", "jobs.batch")

_ROLLOUTS = "rollouts.argoproj.io"
_NO_DEADLINE = (1 << 31) - 1
_FAILED = (("Failed", "True"), ("Stalled", "True"), ("NamesAccepted", "False"))
_DONE = {"jobs.batch": "Complete", CRDS: "Established", "apiservices.apiregistration.k8s.io": "Available"}

_POD_SECURITY = re.compile(r'violates PodSecurity "([a-z]+):[a-z0-9.]+": (.*)')
_POD_SECURITY_CHECKS = re.compile(
    "host namespaces|hostPath volumes|hostPort|hostProcess|privileged|non-default capabilities|forbidden sysctls"
    "|forbidden AppArmor profile|seLinuxOptions|procMount|seccompProfile|allowPrivilegeEscalation != false"
    "|unrestricted capabilities|restricted volume types|runAsNonRoot != true|runAsUser=0|probe or lifecycle host"
)
_OTHER_REFUSALS = re.compile(
    r"(?:exceeded|failed) quota: [a-z0-9.-]+"
    r"|(?:maximum|minimum) [a-z-]+ usage per (?:Container|Pod)"
    r'|(?:serviceaccount|RuntimeClass) "[a-z0-9.-]+" not found'
    r"|no PriorityClass with name [a-z0-9.-]+"
    r"|ValidatingAdmissionPolicy '[a-z0-9.-]+'"
    r'|(?:admission|failed calling) webhook "[a-z0-9.-]+"'
)

Conditions = dict[str, Json]


def health_of(ref: Ref, live: Json) -> Outcome | None:
    """None if healthy."""
    status = live["status"] if isinstance(live.get("status"), dict) else {}
    listed = status["conditions"] if isinstance(status.get("conditions"), list) else []
    conditions = {str(each.get("type")): each for each in listed if isinstance(each, dict)}
    rule = _RULES.get(ref.resource)
    if live["metadata"].get("deletionTimestamp"):
        return Outcome(Reason.PROGRESSING, f"{ref} is being deleted.")
    if not _is_observed(ref, live["metadata"].get("generation"), status.get("observedGeneration")):
        return Outcome(Reason.PROGRESSING, f"{ref} has not been seen by its controller.")
    is_late = (
        ref.resource == "deployments.apps"
        and conditions.get("Progressing", {}).get("reason") == "ProgressDeadlineExceeded"
    )
    has_crashed = ref.resource == "pods" and (status.get("phase") == "Failed" or "CrashLoopBackOff" in _reasons(status))
    is_degraded = ref.resource == _ROLLOUTS and status.get("phase") == "Degraded"
    is_refused = _is(conditions, "ReplicaFailure")
    cause = f", and {_pods_refused(conditions['ReplicaFailure'].get('message'))}" if is_refused else ""
    if is_late or has_crashed or is_degraded or any(_is(conditions, *each) for each in _FAILED):
        return Outcome(Reason.UNHEALTHY, f"{ref} has failed{cause}. See `kubectl describe`.")
    if rule:
        lack = rule(live.get("spec", {}), status, conditions)
    elif ref.resource in _DONE:
        lack = "" if _is(conditions, _DONE[ref.resource]) or _is(conditions, "Suspended") else "is not ready"
    else:
        is_ready = ("Ready" not in conditions or _is(conditions, "Ready")) and not _is(conditions, "Reconciling")
        lack = "" if is_ready else "is not ready"
    return Outcome(Reason.PROGRESSING, f"{ref} {lack}{cause}.") if lack else None


def _is_observed(ref: Ref, generation: int | None, observed: object) -> bool:
    """Some controllers report the generation as text. Others report a hash there, which says nothing.

    Flux's kinds and Hedgerow's have -1 until their controller reports.
    """
    if observed is None:
        return not (ref.resource in _RULES and ref.resource.endswith(".apps"))
    if ref.resource == "pods" or generation is None or not str(observed).removeprefix("-").isdecimal():
        return True
    return str(observed) == str(generation)


def _pods_refused(message: object) -> str:
    if violated := _POD_SECURITY.search(str(message)):
        checks = ", ".join(dict.fromkeys(_POD_SECURITY_CHECKS.findall(violated[2]))) or "see `kubectl describe`"
        return f"cannot create Pods, as Pod Security's level {violated[1]} refuses them ({checks})"
    known = _OTHER_REFUSALS.search(str(message))
    return f"cannot create Pods ({known[0] if known else 'see `kubectl describe`'})"


def refusal_in(events: Iterable[Json]) -> str:
    """What the latest of a workload's FailedCreate Events says."""
    latest = max(events, key=lambda event: event.get("lastTimestamp") or "", default=None)
    return f"It {_pods_refused(latest.get('message'))}." if latest else ""


def _is(conditions: Conditions, name: str, status: str = "True") -> bool:
    return conditions.get(name, {}).get("status") == status


def _replicas(wanted: int, status: Json, *fields: str) -> str:
    if (ready := min(status.get(each, 0) for each in fields)) < wanted:
        return f"has {ready} of {wanted} replicas ready"
    return "still runs Pods that are to be replaced" if status.get("replicas", 0) > wanted else ""


def _deployment(spec: Json, status: Json, conditions: Conditions) -> str:
    has_finished = conditions.get("Progressing", {}).get("reason") == "NewReplicaSetAvailable"
    is_done = _is(conditions, "Available") and (has_finished or spec.get("progressDeadlineSeconds") == _NO_DEADLINE)
    lack = _replicas(spec["replicas"], status, "updatedReplicas", "availableReplicas", "readyReplicas")
    return lack or ("" if is_done else "has not finished its rollout")


def _stateful_set(spec: Json, status: Json, _: Conditions) -> str:
    if value_at(spec, ("updateStrategy", "type")) == "OnDelete":
        return ""
    partition, wanted = value_at(spec, ("updateStrategy", "rollingUpdate", "partition")), spec["replicas"]
    if partition is None:
        is_updated = status.get("currentReplicas", 0) >= wanted and status.get("currentRevision") == status.get(
            "updateRevision"
        )
    else:
        is_updated = status.get("updatedReplicas", 0) >= wanted - partition
    return _replicas(wanted, status, "readyReplicas") or ("" if is_updated else "has not finished its rollout")


def _daemon_set(_: Json, status: Json, __: Conditions) -> str:
    fields = ("currentNumberScheduled", "updatedNumberScheduled", "numberAvailable", "numberReady")
    return _replicas(status.get("desiredNumberScheduled", 0), status, *fields)


def _argo_rollout(_: Json, status: Json, __: Conditions) -> str:
    return {"Healthy": "", "Paused": "is paused"}.get(str(status.get("phase")), "has not finished its rollout")


_RULES: dict[str, Callable[[Json, Json, Conditions], str]] = {
    "deployments.apps": _deployment,
    "statefulsets.apps": _stateful_set,
    "daemonsets.apps": _daemon_set,
    _ROLLOUTS: _argo_rollout,
    "replicasets.apps": lambda spec, status, _: _replicas(
        spec["replicas"], status, "availableReplicas", "readyReplicas"
    ),
    "persistentvolumeclaims": lambda _, status, __: "" if status.get("phase") == "Bound" else "is not bound",
    "pods": lambda _, status, met: "" if status.get("phase") == "Succeeded" or _is(met, "Ready") else "is not ready",
}


def hook_state(ref: Ref, live: Json) -> Outcome | None:
    """None once it has succeeded. Only a Job or a Pod is waited for, until it ends."""
    phase = value_at(live, ("status", "phase"))
    if ref.resource == "pods" and phase != "Failed":
        return None if phase == "Succeeded" else Outcome(Reason.PROGRESSING, f"{ref} has not ended.")
    return health_of(ref, live) if ref.resource in ("jobs.batch", "pods", CRDS) else None


def pod_selector(ref: Ref, live: Json) -> str:
    """Empty unless it is a workload."""
    labels = (
        value_at(live, ("spec", "selector", "matchLabels")) if ref.resource.endswith((".apps", "jobs.batch")) else None
    )
    return ",".join(f"{key}={value}" for key, value in (labels or {}).items())


def pod_trouble(pods: Iterable[Json]) -> str:
    """Why the newest Pod that has a reason is not running."""
    for pod in sorted(pods, key=lambda each: each["metadata"]["creationTimestamp"], reverse=True):
        if reasons := list(dict.fromkeys(_reasons(pod.get("status", {})))):
            return f"The Pod {pod['metadata']['name']} says {', '.join(reasons)}."
    return ""


def _reasons(status: Json) -> Iterator[str]:
    states: list[Any] = [each for each in status.get("conditions", ()) if each["type"] == "PodScheduled"]
    for container in (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())):
        states += (
            [] if container.get("ready") else [*container["state"].values(), *container.get("lastState", {}).values()]
        )
    said = (each.get("reason", "") for each in (status, *states))
    return (
        each for each in said if re.fullmatch("[A-Za-z]{1,64}", each) and each not in ("Completed", "PodInitializing")
    )
