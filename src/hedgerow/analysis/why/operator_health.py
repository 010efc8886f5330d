"""Whether an operator is alive, by its Lease."""

import asyncio
from datetime import UTC, datetime

from hedgerow.features.trace import Step
from hedgerow.kube.client import Client
from hedgerow.kube.errors import ApiError
from hedgerow.kube.lease import RETRY_SECONDS
from hedgerow.kube.objects import Json, Ref

_LEASES = "leases.coordination.k8s.io"


async def operator_health(client: Client, operator_namespace: str, namespace: str) -> Step:
    """A confined operator keeps its Lease in the namespace that it serves."""
    refused = False
    for ref in (Ref(_LEASES, each, "hedgerow") for each in (operator_namespace, namespace)):
        try:
            if lease := await client.get(ref):
                return await _lease_health(client, ref, lease)
        except ApiError as error:
            refused |= error.code == 403 and ref.namespace == operator_namespace
    if refused:
        return Step(
            None,
            f"You may not read the operator's Lease in {operator_namespace}.",
            "If it runs elsewhere, give --operator-namespace.",
        )
    return Step(
        False, f"No operator has run in {operator_namespace}.", "Install the chart, or give --operator-namespace."
    )


async def _lease_health(client: Client, ref: Ref, lease: Json) -> Step:
    """Clocks differ, so a Lease that looks old is read again after one renewal period."""
    spec = lease["spec"]
    age = (
        (datetime.now(UTC) - datetime.fromisoformat(spec["renewTime"])).total_seconds() if spec.get("renewTime") else -1
    )
    alive = bool(spec.get("holderIdentity")) and 0 <= age <= RETRY_SECONDS + 1
    if spec.get("holderIdentity") and not alive:
        await asyncio.sleep(RETRY_SECONDS + 1)
        alive = (await client.get(ref) or lease)["spec"] != spec
    if alive:
        return Step(True, f"The operator is alive: {spec['holderIdentity']} leads.")
    return Step(
        False,
        f"The operator is not running; it was last seen at {spec.get('renewTime')}.",
        f"See: kubectl -n {ref.namespace} get pods",
    )
