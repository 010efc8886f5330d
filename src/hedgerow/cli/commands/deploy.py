"""hedgerow deploy"""

import asyncio
import re
from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from hedgerow.api.fields import DNS_SUBDOMAIN
from hedgerow.api.install import ScopedInstall
from hedgerow.cli.connection import connected, with_client
from hedgerow.cli.deploy.account import Account, Rights, require_admin
from hedgerow.cli.deploy.draft import Asked, Draft, drafted
from hedgerow.cli.deploy.present import Present, present_install, present_release
from hedgerow.cli.deploy.run import Deployment, lines_of, manifest_of, tell
from hedgerow.cli.deploy.values import GivenValues
from hedgerow.cli.installs import patience
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import duration, namespace_name, object_name
from hedgerow.cli.options import DEFAULT_NAMESPACE, InstallArgument, OperatorNamespace, Yes
from hedgerow.cli.output import Format, ObjectOutput, print_manifests, print_value
from hedgerow.errors import UsageError
from hedgerow.features.install.plan import Changes
from hedgerow.kube.changes import DryRun
from hedgerow.kube.client import Client
from hedgerow.kube.objects import Json, Ref

_LONGEST_NAME = 53  # of a Helm release
# Argo CD then deletes the install first, while its account can still uninstall it.
_AFTER_ITS_ACCOUNT = {"argocd.argoproj.io/sync-wave": "1"}


@connected
def command(
    connection: Connection,
    name: InstallArgument,
    chart: Annotated[
        str, Argument(help="oci://HOST/PATH/NAME, REPO/NAME, NAME with --repo, a git URL, a folder or a .tgz file.")
    ],
    files: Annotated[list[str] | None, Option("--values", "-f", metavar="FILE", help="Values, as in Helm.")] = None,
    settings: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="As in Helm.")] = None,
    strings: Annotated[list[str] | None, Option("--set-string", metavar="KEY=VALUE", help="As in Helm.")] = None,
    reuse_values: Annotated[bool, Option("--reuse-values", help="Add the given values to the present ones.")] = False,
    version: Annotated[str, Option(help="A version or range; for git, a branch, tag or commit. Default: newest.")] = "",
    repository: Annotated[str, Option("--repo", metavar="URL", help="The chart's repository.")] = "",
    directory: Annotated[str, Option(help="The chart's folder in a git repository or a download.")] = "",
    secret: Annotated[str, Option(metavar="NAME", help="The Secret that holds the source's credentials.")] = "",
    adopt: Annotated[bool, Option("--adopt", help="Take over the Helm release of this name.")] = False,
    rollback: Annotated[bool, Option("--rollback-on-failure", help="Undo this and later upgrades that fail.")] = False,
    timeout: Annotated[
        str | None, Option(metavar="DURATION", help="How long this and later revisions may take; 0 does not wait.")
    ] = None,
    dry_run: Annotated[
        DryRun | None, Option("--dry-run", help="Print the manifests. With =server, check them against the cluster.")
    ] = None,
    yes: Yes = False,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
    output: ObjectOutput = None,
) -> None:
    """Install or upgrade a chart: its account, the least RBAC and a ScopedInstall. Waits until it is healthy.

    Example: hedgerow deploy shop oci://registry.example.com/charts/shop -n team-a -f values.yaml
    """
    if len(name) > _LONGEST_NAME or not re.fullmatch(DNS_SUBDOMAIN, name):
        raise UsageError(
            f"{name[:80]!r} is not a name: use up to {_LONGEST_NAME} lower-case letters, digits, '-' and '.'."
        )
    ref = Ref(ScopedInstall.resource, namespace_name(connection.default_namespace()), name)
    waits = timeout not in ("0", "0s")
    fields: Json = {"adopt": adopt}
    fields |= {"on_failure": "Rollback"} if rollback else {}
    fields |= {"timeout": duration(timeout, "--timeout")} if timeout and waits else {}
    values = GivenValues(files or (), settings or (), strings or (), reuse_values)
    asked = Asked(ref, chart, repository, version, directory, secret and object_name(secret), values, fields)
    operator_namespace = namespace_name(operator_namespace)

    def preview(draft: Draft) -> None:
        tell(lines_of(draft, Changes(added=list(draft.plan.hashes))))
        _print_for_git(draft, Account(ref, operator_namespace, draft.inputs), output)

    async def deploy(client: Client) -> None:
        if dry_run is not DryRun.CLIENT:
            await require_admin(client, ref.namespace)
        present = await present_install(client, ref)
        if adopt and not present.inventory.history:
            release = present_release(connection, ref)
            present = present._replace(version=release.version) if present.install else release
        draft = await drafted(client, asked, present)
        if dry_run is DryRun.CLIENT:
            preview(draft)
            return
        account, seconds = Account(ref, operator_namespace, draft.inputs), patience(draft.install) if waits else 0
        written = await Deployment(client, draft, present, account, yes).run(seconds)
        if dry_run:
            _print_for_git(draft, account, output)
        else:
            _print_result(written, waits, output)

    if dry_run is DryRun.CLIENT and not (secret or adopt):
        preview(asyncio.run(drafted(None, asked, Present())))
    else:
        with_client(connection, deploy)


def _print_for_git(draft: Draft, account: Account, output: str | None) -> None:
    install = manifest_of(draft.install)
    install["metadata"]["annotations"] = _AFTER_ITS_ACCOUNT
    rights = Rights(frozenset(draft.needed | draft.optional))
    print_manifests([*account.manifests(rights, deletes_itself=False), install], output or Format.YAML)
    if any(manifest["kind"] == "Secret" for manifest in draft.inputs):
        tell(["Encrypt that Secret before you commit it."])


def _print_result(written: Json, has_waited: bool, output: str | None) -> None:
    install = msgspec.convert(written, ScopedInstall)
    ref, history = install.ref, install.status.history
    if output:
        print_value(written, output)
    elif has_waited and history:
        typer.echo(f"{ref} is installed, at revision {history[-1].number}.")
        typer.echo(f"For the chart's notes: hedgerow history {ref.name} -n {ref.namespace} --notes")
    else:
        typer.echo(f"{ref} is written. `kubectl get scopedinstall {ref.name} -n {ref.namespace}` says how far it is.")
