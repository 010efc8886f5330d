"""hedgerow install"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
import yaml
from typer import Option

from hedgerow import __version__
from hedgerow.api.generate import CHART
from hedgerow.api.settings import SWITCHES
from hedgerow.authz.access import UserInfo
from hedgerow.authz.rbac import on
from hedgerow.cli.connection import connected, seconds_in, with_client
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DryRunOption, PodsTimeout, home_of
from hedgerow.cli.output import Format, OutputOption, confirm, marked, print_manifests, print_value
from hedgerow.cli.setup.changes import change_checks, merged
from hedgerow.cli.setup.checks import Check, any_failed, as_json, print_checks
from hedgerow.cli.setup.helm import Helm
from hedgerow.cli.setup.installation import NAME, ClusterFacts, Platform, cluster_facts, find_installation, installed_in
from hedgerow.cli.setup.operator import pods_check
from hedgerow.cli.setup.webhook import reach_check
from hedgerow.controller.authorizer import LiveAuthorizer
from hedgerow.errors import HedgerowError, UsageError
from hedgerow.kube.changes import DryRun
from hedgerow.kube.client import Client
from hedgerow.kube.objects import CRDS, Json, Ref
from hedgerow.model.versions import version_numbers

_OLDEST_KUBERNETES = (1, 30)
_IMAGE = re.compile(
    r"(?P<repository>[\w.-]+(?::\d+(?=/))?(?:/[\w.-]+)*)(?::(?P<tag>\w[\w.-]*))?(?:@(?P<digest>sha256:[0-9a-f]{64}))?",
    re.ASCII,
)

# `make release IMAGE=...` writes a repository into the chart's values. Any other build has only the bare name there.
_NO_IMAGE = "Neither this build nor the values name an image in a registry"
_NAME_AN_IMAGE = "Run `make image` or `docker build .`, push the result, and name it with --image."

_NEEDS = (
    *on(Ref(CRDS), "create"),
    *on(Ref("clusterroles.rbac.authorization.k8s.io"), "create", "escalate", "bind"),
    *on(Ref("validatingadmissionpolicies.admissionregistration.k8s.io"), "create"),
    *on(Ref("validatingwebhookconfigurations.admissionregistration.k8s.io"), "create"),
)

_ADVICE = {
    Platform.GKE: (
        "A private GKE control plane reaches Pods only on ports 443 and 10250. There, --set webhook.port=10250."
    ),
    Platform.EKS: "With a CNI other than the VPC's, EKS cannot reach Pods. There, --set hostNetwork=true.",
    Platform.RANCHER: "With the tree on, Rancher's webhook needs --set rancher=true.",
}


class Choices(NamedTuple):
    features: str | None
    files: Sequence[Path]
    settings: Sequence[str]
    image: str | None
    reset: bool = False
    yes: bool = False

    def flags(self) -> list[str]:
        """For Helm. --features and --image win over the files."""
        flags = [f"--values={_as_one_word(file)}" for file in self.files]
        if self.features is not None:
            chosen = {feature.strip().lower() for feature in self.features.split(",")} - {""}
            if unknown := chosen - {*SWITCHES, "all", "none"}:
                raise UsageError(f"There is no feature {min(unknown)[:40]}. There are: {', '.join(SWITCHES)}; or all.")
            flags += [
                f"--set={switch}.enabled={str(switch in chosen or 'all' in chosen).lower()}" for switch in SWITCHES
            ]
        if self.image is not None:
            if len(self.image) > 512 or not (parts := _IMAGE.fullmatch(self.image)):
                raise UsageError(f"--image {self.image[:80]} is not an image. Write it as REGISTRY/NAME:TAG.")
            flags += [f"--set-string=image.{field}={value or ''}" for field, value in parts.groupdict().items()]
        return [*flags, *(f"--set={setting}" for setting in self.settings)]


@connected
def command(
    connection: Connection,
    features: Annotated[
        str | None, Option(help=f"Those to have on, with commas between: {', '.join(SWITCHES)}; or all, or none.")
    ] = None,
    values: Annotated[
        list[Path] | None, Option("--values", "-f", exists=True, dir_okay=False, help="Chart values; may be repeated.")
    ] = None,
    settings: Annotated[list[str] | None, Option("--set", help="KEY=VALUE, as in Helm; may be repeated.")] = None,
    image: Annotated[str | None, Option(help="With a tag or a digest. Default: the release's own.")] = None,
    reset_values: Annotated[bool, Option("--reset-values", help="Forget the values of earlier runs.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask before turning off a feature that is in use.")] = False,
    dry_run: DryRunOption = None,
    timeout: PodsTimeout = "5m",
    output: OutputOption = None,
) -> None:
    """Install or upgrade Hedgerow as a Helm release, in hedgerow-system unless -n names another namespace.

    --dry-run prints plain manifests, for GitOps, and needs no cluster. --dry-run=server only runs the checks.

    Example: hedgerow install --features sharing,tree --image registry.example.com/hedgerow
    """
    choices = Choices(features, values or (), settings or (), image, reset_values, yes)
    if dry_run is DryRun.CLIENT:
        print_chart(home_of(connection), choices, output)
    else:
        install(connection, home_of(connection), choices, seconds_in(timeout, "--timeout"), output)


def _as_one_word(path: Path) -> str:
    """Helm reads that flag as a line of CSV."""
    return '"{}"'.format(str(path.absolute()).replace('"', '""'))


def print_chart(namespace: str, choices: Choices, output: Format | None) -> None:
    text = Helm(None, namespace).run("template", NAME, CHART, "--no-hooks", *choices.flags())
    if f'image: "{NAME}:' in text:
        print_checks([Check("image", "warning", f"{_NO_IMAGE}.", _NAME_AN_IMAGE)], err=True)
    home = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}}
    print_manifests([home, *filter(None, yaml.safe_load_all(text))], output or Format.YAML)


def install(connection: Connection, namespace: str, choices: Choices, seconds: float, output: Format | None) -> None:
    flags, helm = choices.flags(), Helm(connection, namespace)
    facts = with_client(connection, cluster_facts)
    checks = [_version_check(facts), with_client(connection, _rights_check)]
    if not any_failed(checks):
        release = helm.release()
        checks += with_client(connection, lambda client: _release_checks(client, namespace, release))
    if not any_failed(checks):
        name = release["name"] if release else NAME
        command = ["upgrade", "--install", name, CHART, "--create-namespace", *flags]
        command += ["--reset-values" if choices.reset else "--reset-then-reuse-values"]
        values = yaml.safe_load(helm.run(*command, "--dry-run=server", "--output=yaml")).get("config") or {}
        defaults = yaml.safe_load((CHART / "values.yaml").read_bytes())
        checks += _advice(facts, merged(defaults, values), installed=release["app_version"] if release else None)
        before = json.loads(helm.run("get", "values", name, "--all", "--output=json")) if release else defaults
        checks += with_client(connection, lambda client: change_checks(client, before, merged(defaults, values)))
    print_checks(checks, err=True)
    said = marked("The checks have passed, and nothing is installed.", connection.dry_run)
    if not (any_failed(checks) or connection.dry_run):
        if any(check.id == "turns-off" for check in checks) and not choices.yes:
            confirm("Turn that off?")
        typer.echo(f"{'Upgrading' if release else 'Installing'} the Helm release {name} in {namespace}.", err=True)
        notes = helm.run(*command).partition("NOTES:")[2].strip()
        said = f"\n{notes}\n\nRun `hedgerow doctor` at any time to check it."
        homes = values.get("confinedNamespaces") or [namespace]
        after = with_client(connection, lambda client: _until_ready(client, homes, facts, seconds))
        print_checks(after, err=True)
        checks += after
    if output:
        print_value({"namespace": namespace, "version": __version__, "checks": as_json(checks)}, output)
    if any_failed(checks):
        raise typer.Exit(1)
    typer.echo(said, err=output is not None)


def _version_check(facts: ClusterFacts) -> Check:
    if version_numbers(facts.version) < _OLDEST_KUBERNETES:
        fix = "Upgrade the cluster to 1.30 or later, which has the admission policies that Hedgerow relies on."
        return Check("kubernetes", "failed", f"The cluster runs {facts.version}.", fix)
    return Check("kubernetes", "ok", f"The cluster runs {' on '.join((facts.version, *facts.platforms))}.")


async def _rights_check(client: Client) -> Check:
    if missing := await LiveAuthorizer(client).missing(UserInfo(), _NEEDS):
        fix = "Run this as a cluster admin, or give one the output of --dry-run."
        return Check("rights", "failed", f"You may not {' or '.join(map(str, missing))}.", fix)
    return Check("rights", "ok", "You may install it.")


async def _release_checks(client: Client, namespace: str, release: Json | None) -> list[Check]:
    def failed(message: str, fix: str) -> list[Check]:
        return [Check("release", "failed", message, fix)]

    home = await installed_in(client)
    if home not in (None, namespace):
        return failed(f"Hedgerow is installed in {home}, and a cluster has only one.", f"Pass -n {home}.")
    if release is None and home:
        return failed(
            "Hedgerow is installed, but not by Helm.", "Apply the output of --dry-run in the same way as before."
        )
    if release and release["status"] not in ("deployed", "failed"):
        fix = f"Wait for whoever is at it, or run `helm rollback {release['name']} -n {namespace}`."
        return failed(f"The Helm release is {release['status']}.", fix)
    if release and version_numbers(release["app_version"]) > version_numbers(__version__):
        return failed(
            f"Version {release['app_version']} is installed, and this is {__version__}.", "Use a newer command line."
        )
    if release and release["app_version"] != __version__:
        fix = "`hedgerow audit` reports changed-by-upgrade for each object that it changes. CHANGELOG.md has the steps."
        return [Check("release", "warning", f"This upgrades {release['app_version']} to {__version__}.", fix)]
    return []


def _advice(facts: ClusterFacts, values: Json, installed: str | None) -> Iterator[Check]:
    image = values.get("image") or {}
    loaded = (
        name
        for node in facts.nodes or ()
        for pulled in node["status"].get("images") or ()
        for name in pulled.get("names") or ()
    )
    is_loaded = any(name.endswith(f"/{NAME}:{image.get('tag') or __version__}") for name in loaded)
    if image.get("repository", NAME) == NAME and not (is_loaded or (values.get("webhook") or {}).get("url")):
        yield Check("image", "failed", f"{_NO_IMAGE}, and the nodes have none of this version.", _NAME_AN_IMAGE)
    elif installed not in (None, __version__) and image.get("tag") == installed:
        fix = f"Name the image of {__version__} with --image."
        yield Check("image", "failed", f"The values still name the image of {installed}.", fix)
    if installed is None:
        yield from (
            Check("platform", "warning", _ADVICE[platform]) for platform in facts.platforms if platform in _ADVICE
        )


async def _until_ready(client: Client, homes: Sequence[str], facts: ClusterFacts, seconds: float) -> list[Check]:
    deadline = asyncio.get_running_loop().time() + seconds
    while True:
        checks = [check async for check in _readiness(client, homes, facts)]
        if not any_failed(checks) or asyncio.get_running_loop().time() > deadline:
            return checks
        await asyncio.sleep(0.5)


async def _readiness(client: Client, homes: Sequence[str], facts: ClusterFacts) -> AsyncIterator[Check]:
    for home in homes:
        found = await find_installation(client, home)
        if found is None:
            raise HedgerowError(f"The Deployment {home}/{NAME} has been deleted meanwhile.")
        pods = await pods_check(client, found)
        yield pods
        if pods.result != "failed" and not found.is_confined:
            yield await reach_check(client, found, facts)
