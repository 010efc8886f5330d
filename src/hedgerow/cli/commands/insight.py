"""hedgerow audit, why, diff, map and convert"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from hedgerow.cli.connection import connected
from hedgerow.cli.output import OutputOption

if TYPE_CHECKING:
    from hedgerow.kube.kubeconfig import Connection

Paths = Annotated[
    list[Path] | None,
    Argument(
        metavar="[PATH]...", show_default=False, help="Files, folders, or - for standard input. None: the cluster."
    ),
]
Values = Annotated[
    Path | None,
    Option("--values", "-f", exists=True, dir_okay=False, help="The chart's values. Default: as installed."),
]
OperatorNamespace = Annotated[str, Option(help="Where Hedgerow is, or will be, installed.")]
Build = Annotated[
    bool, Option(help="Build the overlays and charts in a folder, and follow Flux and Argo CD objects to their paths.")
]

_HOME = "hedgerow-system"
_USUAL_KINDS = ("secret", "configmap", "namespace", "export", "import", "subnamespace", "rolebinding", "scopedinstall")


class ReportFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    YAML = "yaml"
    SARIF = "sarif"


class DiffFormat(StrEnum):
    JSON = "json"
    YAML = "yaml"
    MARKDOWN = "markdown"


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Tool(StrEnum):
    HNC = "hnc"
    CAPSULE = "capsule"
    REFLECTOR = "reflector"
    TRUST_MANAGER = "trust-manager"
    RUKPAK = "rukpak"
    ARGOCD = "argocd"
    PULUMI = "pulumi"


@connected
def audit(
    connection: "Connection",
    paths: Paths = None,
    output: Annotated[ReportFormat, Option("--output", "-o")] = ReportFormat.TABLE,
    show_all: Annotated[bool, Option("--all", help="Every finding with its id, not only the five worst.")] = False,
    baseline: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Fail only on what this file does not have.")
    ] = None,
    write_baseline: Annotated[
        Path | None, Option(dir_okay=False, help="Accept all that is found, into this file.")
    ] = None,
    annotations: Annotated[
        bool | None, Option(show_default=False, help="Follow ignore annotations. Default: in files, not in a cluster.")
    ] = None,
    suppress: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="A YAML list of {id, reason} or {rule, object, reason}.")
    ] = None,
    fail_on: Annotated[Severity, Option(help="The least severity that makes it exit 1.")] = Severity.LOW,
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = _HOME,
) -> None:
    """Find what crosses namespaces without consent. It only reads, and needs no Hedgerow in the cluster.

    Example: hedgerow audit . --baseline audit-baseline.json
    """
    from hedgerow.cli.work.audit import Acceptance, run_audit
    from hedgerow.cli.work.inputs import Inputs

    acceptance = Acceptance(suppress, baseline, write_baseline, annotations, fail_on.value)
    run_audit(Inputs(connection, paths or [], operator_namespace, values, build), output.value, show_all, acceptance)


def _usual_kinds(incomplete: str) -> list[str]:
    return [f"{kind}/" for kind in _USUAL_KINDS if kind.startswith(incomplete)]


@connected
def why(
    connection: "Connection",
    target: Annotated[str, Argument(metavar="KIND/NAME", autocompletion=_usual_kinds, help="It need not exist.")],
    owners: Annotated[
        list[str] | None,
        Option("--from", metavar="NAMESPACE", help="Also search there for an Export that offers a missing object."),
    ] = None,
    output: OutputOption = None,
    operator_namespace: OperatorNamespace = _HOME,
) -> None:
    """Explain an object: its chain of consent or the first broken link, and who receives it.

    Example: hedgerow why secret/db -n team-a
    """
    from hedgerow.cli.work.why import run_why

    run_why(connection, target, owners or [], operator_namespace, output)


@connected
def diff(
    connection: "Connection",
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", show_default=False, help="Files, folders, or - for standard input.")
    ],
    base: Annotated[
        list[Path] | None, Option(help="Their previous version. What is only there counts as deleted.")
    ] = None,
    base_revision: Annotated[
        str | None, Option(help="A git revision of the same paths, to compare with instead of the cluster.")
    ] = None,
    revision: Annotated[str | None, Option(help="Read the paths at this git revision, not as they are now.")] = None,
    delete: Annotated[bool, Option("--delete", help="As if they were deleted, not applied.")] = False,
    offline: Annotated[bool, Option("--offline", help="Use no cluster: --base is all there is.")] = False,
    output: Annotated[DiffFormat | None, Option("--output", "-o", help="Print data, or Markdown for a review.")] = None,
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = _HOME,
) -> None:
    """Say what applying these manifests would grant and withdraw. Exits 1 if anything.

    Example: hedgerow diff . --base-revision origin/main -o markdown
    """
    from hedgerow.cli.work.diff import Sides, run_diff
    from hedgerow.cli.work.inputs import Inputs

    sides = Sides(base or [], base_revision, revision, delete, offline)
    run_diff(Inputs(connection, paths, operator_namespace, values, build), sides, output and output.value)


@connected
def map_(
    connection: "Connection",
    paths: Paths = None,
    output: Annotated[
        Path, Option("--output", "-o", dir_okay=False, help="The page to write; - for standard output.")
    ] = Path("map.html"),
    build: Build = True,
    values: Values = None,
    operator_namespace: OperatorNamespace = _HOME,
) -> None:
    """Write one self-contained page of the tree and every crossing. It holds no Secret's value.

    Example: hedgerow map -o map.html
    """
    from hedgerow.cli.work.inputs import Inputs
    from hedgerow.cli.work.reports import run_map

    run_map(Inputs(connection, paths or [], operator_namespace, values, build), output)


@connected
def convert(
    connection: "Connection",
    paths: Paths = None,
    tools: Annotated[list[Tool] | None, Option("--from", help="Only these tools. Default: all.")] = None,
    build: Build = True,
    output: OutputOption = None,
    values: Values = None,
    operator_namespace: OperatorNamespace = _HOME,
) -> None:
    """Print Hedgerow objects for what other tools do now. It changes nothing, and exits 1 if something is left.

    Example: hedgerow convert --from hnc --from reflector > hedgerow.yaml
    """
    from hedgerow.cli.work.inputs import Inputs
    from hedgerow.cli.work.reports import run_convert

    inputs = Inputs(connection, paths or [], operator_namespace, values, build)
    run_convert(inputs, [each.value for each in tools or Tool], output)
