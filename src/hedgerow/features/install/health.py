"""The health of a live object, and whether it has drifted from what was applied."""

from typing import Any

from hedgerow.api.kind import Reason
from hedgerow.kube.changes import FIELD_MANAGER
from hedgerow.kube.objects import Json, Ref
from hedgerow.model.manifests import Item, is_crd
from hedgerow.model.problem import Outcome

# The status fields that must all have reached the wanted number.
_ROLLOUTS = {
    "deployments.apps": ("updatedReplicas", "availableReplicas"),
    "statefulsets.apps": ("updatedReplicas", "readyReplicas"),
    "daemonsets.apps": ("updatedNumberScheduled", "numberAvailable"),
}
_DONE = {
    "jobs.batch": "Complete",
    "customresourcedefinitions.apiextensions.k8s.io": "Established",
    "apiservices.apiregistration.k8s.io": "Available",
}
_FAILED = (("Failed", "True"), ("Stalled", "True"), ("ReplicaFailure", "True"), ("NamesAccepted", "False"))


def health_of(ref: Ref, live: Json) -> Outcome | None:
    """None if healthy. It never quotes the object's own messages, which could hold anything."""
    status = live["status"] if isinstance(live.get("status"), dict) else {}
    listed = status["conditions"] if isinstance(status.get("conditions"), list) else []
    conditions = {str(each.get("type")): each.get("status") for each in listed if isinstance(each, dict)}
    generation = live["metadata"].get("generation")
    rolls_out = ref.resource in _ROLLOUTS
    if status.get("observedGeneration", None if rolls_out else generation) != generation:
        return Outcome(Reason.PROGRESSING, f"{ref} has not been seen by its controller.")
    failed = any(conditions.get(name) == value for name, value in _FAILED)
    if failed or (rolls_out and conditions.get("Progressing") == "False"):
        return Outcome(Reason.UNHEALTHY, f"{ref} has failed. See `kubectl describe`.")
    if rolls_out:
        wanted = status.get("desiredNumberScheduled", live["spec"].get("replicas", 0))
        ready = min(status.get(field, 0) for field in _ROLLOUTS[ref.resource])
        return (
            None if ready >= wanted else Outcome(Reason.PROGRESSING, f"{ref} has {ready} of {wanted} replicas ready.")
        )
    done = conditions.get(_DONE[ref.resource]) if ref.resource in _DONE else conditions.get("Ready", "True")
    if done == "True" or status.get("phase") == "Succeeded":
        return None
    return Outcome(Reason.PROGRESSING, f"{ref} is not ready.")


def is_plainly_intact(live: Json, wanted: Json) -> bool:
    """A quick check. False may only mean that the server normalised a value, or that someone added a field."""
    writers = {each.get("manager") for each in live["metadata"].get("managedFields", ()) if not each.get("subresource")}
    return writers <= {FIELD_MANAGER} and _contains(live, wanted)


def _contains(live: Any, wanted: Any) -> bool:
    if isinstance(wanted, dict):
        found = {} if live is None else live
        return isinstance(found, dict) and all(_contains(found.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        items = live or []
        return isinstance(items, list) and len(items) == len(wanted) and all(map(_contains, items, wanted))
    return wanted is None or bool(live == wanted) or (live is None and wanted == "")


def crd_upgrade_problem(item: Item, live: Json) -> str | None:
    """Why this upgrade of a CRD would leave stored objects unreadable."""
    if not is_crd(item.body):
        return None
    served = {version["name"] for version in item.body["spec"]["versions"]}
    if lost := [each for each in live.get("status", {}).get("storedVersions", ()) if each not in served]:
        return (
            f"{item.ref} drops {', '.join(lost)}, in which objects may be stored. "
            "Migrate them and trim status.storedVersions first."
        )
    if item.body["spec"]["scope"] != live["spec"]["scope"]:
        return f"{item.ref} changes its scope, which its stored objects cannot."
    return None
