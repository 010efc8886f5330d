"""hedgerow plan"""

import asyncio
import base64
import re
import tempfile
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from typer import Argument, Option

from hedgerow.api.fields import DNS_LABEL
from hedgerow.api.install import HISTORY_LIMIT, ConfigMapSource, Named, ScopedInstall, Source
from hedgerow.authz.escalation import Existing, danger, to_read
from hedgerow.authz.rbac import described
from hedgerow.authz.retention import release_name
from hedgerow.cli.connection import connected
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.manifests import namespace_name, object_name
from hedgerow.cli.options import DEFAULT_NAMESPACE, OperatorNamespace, installs
from hedgerow.cli.output import Format, OutputOption, print_manifests, print_value
from hedgerow.cli.plans import Planned, installed, plan_lines
from hedgerow.cli.rendering import without_cluster
from hedgerow.cli.resources import name_in
from hedgerow.errors import HedgerowError, UsageError, printable
from hedgerow.features.install.offline import guessed_kinds, rbac_for
from hedgerow.features.install.plan import Changes, Storage, draft, plan_of
from hedgerow.features.install.renderer import programs
from hedgerow.kube.documents import documents, read_bytes
from hedgerow.kube.objects import Ref
from hedgerow.model.bundle import Bundle
from hedgerow.model.history import secrets_of
from hedgerow.model.manifests import addressed
from hedgerow.render.worker.files import LARGEST_DOWNLOAD


class BundleFormat(StrEnum):
    AUTO = "Auto"
    PLAIN = "Plain"
    KUSTOMIZE = "Kustomize"
    HELM = "Helm"
    REGISTRY_V1 = "RegistryV1"


@dataclass(frozen=True)
class Local:
    path: Path
    name: str | None
    account: str
    directory: str
    format: str
    values: Path | None
    config_maps: list[str]
    secret: str | None
    release_name: str

    def planned(self, namespace: str) -> Planned:
        if not self.path.exists():
            raise UsageError(f"{self.path} does not exist.")
        name = self.name or re.sub("[^a-z0-9]+", "-", self.path.resolve().stem.lower()).strip("-") or "bundle"
        install = Ref(ScopedInstall.resource, namespace_name(namespace), object_name(name))
        bundle = self._rendered(install)
        manifests = bundle.decoded()
        items = addressed(manifests, guessed_kinds(manifests), install, bundle.crds)
        config_maps = tuple(ConfigMapSource(name=object_name(config_map)) for config_map in self.config_maps)
        source = Source(
            config_maps=config_maps, secret_ref=Named(name=object_name(self.secret)) if self.secret else None
        )
        storage = Storage(secrets_of(install, HISTORY_LIMIT), bundle)
        drafted = draft(items, object_name(self.account), to_read(source, namespace), Existing(), storage)
        plan = plan_of(drafted, drafted.digest, Changes(added=list(drafted.hashes)), ())
        return Planned(install, self.account, plan, drafted.needed)

    def _rendered(self, install: Ref) -> Bundle:
        values = documents(read_bytes(self.values, LARGEST_DOWNLOAD), str(self.values)) if self.values else []
        if len(values) > 1 or not all(isinstance(value, dict) for value in values):
            raise UsageError(f"{self.values} must hold one mapping of values.")
        with tempfile.TemporaryDirectory() as scratch:
            single = not self.path.is_dir()
            known = self.path.suffix.lower() in (".yaml", ".yml", ".json")
            files = {}
            if single:
                content = base64.b64encode(read_bytes(self.path, LARGEST_DOWNLOAD)).decode()
                files[self.path.name + ("" if known else ".yaml")] = content
            request = {
                "root": scratch if single else str(self.path.resolve()),
                "directory": self.directory,
                "format": self.format,
                "values": values[0] if values else {},
                "name": release_name(install, self.release_name),
                "namespace": install.namespace,
                "programs": programs(),
            }
            return asyncio.run(without_cluster(request, files))


@connected
def command(
    connection: Connection,
    target: Annotated[
        str,
        Argument(metavar="PATH|NAME", autocompletion=installs, help="A source's folder or file, or a ScopedInstall."),
    ],
    rbac: Annotated[bool, Option("--rbac", help="Print the least account, roles and bindings.")] = False,
    minimal: Annotated[bool, Option("--minimal", help="With --rbac: no rules for rollbacks or Pods' reasons.")] = False,
    release_name: Annotated[str, Option(help="For a PATH: spec.releaseName.")] = "",
    name: Annotated[str | None, Option(help="For a PATH: the install's name. Default: the path's.")] = None,
    service_account: Annotated[str, Option(help="For a PATH: the account.")] = "installer",
    directory: Annotated[str, Option(help="For a PATH: the folder in it, such as an overlay.")] = "",
    bundle_format: Annotated[BundleFormat, Option("--format")] = BundleFormat.AUTO,
    values: Annotated[
        Path | None, Option("--values", "-f", exists=True, dir_okay=False, help="For a PATH: spec.values.")
    ] = None,
    config_map: Annotated[list[str] | None, Option(help="For a PATH: a ConfigMap that will hold the source.")] = None,
    secret: Annotated[str | None, Option(help="For a PATH: the Secret that will hold its credentials.")] = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
    output: OutputOption = None,
) -> None:
    """Show what a source installs, needs and grants. A PATH needs no cluster.

    Example: hedgerow plan ./deploy -n team-a --config-map app-v1 --rbac | kubectl apply -f -
    """
    install = name_in(target, ScopedInstall.resource)
    if Path(target).exists() or "/" in install:
        if re.fullmatch(DNS_LABEL, target) and Path(target).is_dir():  # an install is often named like its chart
            typer.echo(f"note: this is the folder ./{target}. For an install, write scopedinstall/{target}.", err=True)
        local = Local(
            Path(target),
            name,
            service_account,
            directory,
            bundle_format.value,
            values,
            config_map or [],
            secret,
            release_name,
        )
        planned = local.planned(connection.default_namespace())
    else:
        planned = installed(connection, install)
    show(planned, rbac, minimal, operator_namespace, output)


def show(planned: Planned, rbac: bool, minimal: bool, operator_namespace: str, output: Format | None) -> None:
    if rbac and planned.needed is None:
        raise HedgerowError("Status lists only some of the rules. Run this on the source's files.")
    if rbac and planned.needed is not None:
        found = rbac_for(
            planned.needed,
            () if minimal else planned.plan.optional,
            planned.install,
            planned.account,
            namespace_name(operator_namespace),
        )
        print_manifests(found, output or Format.YAML)
    elif output:
        plan = planned.plan
        grants = (*plan.needed, *plan.granted)
        dangerous = [{"rule": described(grant), "why": why} for grant in grants if (why := danger(grant))]
        print_value(msgspec.json.decode(msgspec.json.encode(plan)) | {"dangerous": dangerous}, output)
    else:
        typer.echo("\n".join(map(printable, plan_lines(planned))))
