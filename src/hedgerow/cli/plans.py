"""A ScopedInstall's plan: reading it, printing it, and deciding on it."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import typer

from hedgerow.api.install import Approval, Grant, Plan
from hedgerow.authz.escalation import danger
from hedgerow.authz.rbac import described
from hedgerow.cli.connection import with_client
from hedgerow.cli.installs import read_install
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import create_or_get, manifest
from hedgerow.cli.output import marked, print_value
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.features.install.plan import lists_every_need
from hedgerow.kube.objects import Ref
from hedgerow.model.desired import fingerprint


class Planned(NamedTuple):
    install: Ref
    account: str
    plan: Plan
    needed: list[Grant] | None  # in full; None if status had to cut the list
    state: str = ""
    since: object = None  # changes with each plan that is accepted, which spends the Approvals before it


def installed(connection: Connection, name: str) -> Planned:
    install = read_install(connection, name, ", and no such path")
    ref = install.ref
    status, ready = install.status, install.status.condition("Ready")
    if ready is None or status.observed_generation != install.metadata.generation:
        raise HedgerowError(f"The operator has not planned {ref} yet. Try again in a moment.")
    if status.plan is None:
        raise HedgerowError(f"{ref} has no plan ({ready.reason}): {printable(ready.message)}")
    needed = list(status.plan.needed) if lists_every_need(status.plan) else None
    since = install.metadata.uid, status.applied_digest, [revision.number for revision in status.history[-1:]]
    state = f"{ready.reason} at {status.revision}"
    return Planned(ref, install.spec.service_account_name, status.plan, needed, state, since)


def plan_lines(planned: Planned) -> Iterator[str]:
    plan = planned.plan
    yield from (f"WARNING: it deletes {loss}." for loss in plan.destroys)
    yield f"Plan for {planned.install.path} as {planned.account}: {plan.summary}."
    yield from [planned.state] if planned.state else ()
    for sign, refs in (("+", plan.added), ("~", plan.changed), ("-", plan.removed)):
        for ref in refs:
            yield f"  {sign} {ref} (deleted and created again)" if ref in plan.recreated else f"  {sign} {ref}"
            yield from (f"      {line[len(ref) + 2 :]}" for line in plan.diff if line.startswith(f"{ref}: "))
    yield from (f"  = {ref} (leaves the manifests, and stays)" for ref in plan.retained)
    yield from ["Hooks:", *(f"    {hook}" for hook in plan.hooks)] if plan.hooks else ()
    sections = {
        "The account needs": plan.needed,
        "For rollbacks and Pods' reasons it also needs": plan.optional,
        "It lacks": plan.missing,
        "The manifests grant": plan.granted,
    }
    for title, grants in sections.items():
        yield from [f"{title}:"] if grants else ()
        for grant in grants:
            yield f"  ! {described(grant)}  (dangerous: {why})" if (why := danger(grant)) else f"    {described(grant)}"
    yield from (f"    {recipient}" for recipient in plan.recipients)
    yield from [f"Digest: {plan.digest}"] if plan.digest else ()


def decide(connection: Connection, name: str, decision: str, digest: str | None, output: str | None) -> None:
    planned = installed(connection, name)
    typer.echo("\n".join(map(printable, plan_lines(planned))), err=output is not None)
    if digest is None and connection.dry_run:
        digest = planned.plan.digest
    if digest is None and not sys.stdin.isatty():
        raise UsageError(f"Nothing is decided. Read the plan, then repeat this with --digest {planned.plan.digest}")
    if digest is None:
        typer.confirm(f"{decision} this plan?", abort=True, err=True)
    elif digest != planned.plan.digest:
        raise HedgerowError("The plan is not the one of --digest: it has changed. Read the one above.")
    spec = {"install": name, "planDigest": planned.plan.digest, "decision": decision}
    # One for each user: an earlier approval may not have counted for a policy.
    user = with_client(connection, lambda client: client.review("selfsubjectreviews.authentication.k8s.io", {}))
    approval_name = f"{name[:200].rstrip('.-')}-{fingerprint((spec, user['userInfo']['username'], planned.since))}"
    ref = Ref(Approval.resource, planned.install.namespace, approval_name)
    approval = manifest(Approval, ref.namespace, ref.name, spec)
    with_client(connection, lambda client: create_or_get(client, ref, approval))
    if output:
        print_value(approval, output)
    else:
        typer.echo(marked(f"Recorded as the Approval {ref.name}.", connection.dry_run))
