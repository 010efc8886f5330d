"""hedgerow convert"""

from enum import StrEnum
from typing import Annotated

import typer
from typer import Option

from hedgerow.analysis.audit.run import with_every_preset
from hedgerow.analysis.cluster import Reader
from hedgerow.analysis.convert import run as conversions
from hedgerow.analysis.convert.discovery import without_preset
from hedgerow.api.gateway import ReferenceGrant
from hedgerow.authz.policies import coverage
from hedgerow.cli.connection import connected
from hedgerow.cli.inputs import Inputs
from hedgerow.cli.kubeconfig import Connection
from hedgerow.cli.options import DEFAULT_NAMESPACE, AllNamespaces, Build, OperatorNamespace, Paths, Values
from hedgerow.cli.output import Format, ObjectOutput, print_manifests
from hedgerow.errors import printable
from hedgerow.kube.objects import CRDS, Ref
from hedgerow.model.memory import MemorySnapshot


class Tool(StrEnum):
    HNC = "hnc"
    CAPSULE = "capsule"
    REFLECTOR = "reflector"
    REPLICATOR = "replicator"
    CLUSTER_SECRET = "clustersecret"
    KYVERNO = "kyverno"
    TRUST_MANAGER = "trust-manager"
    RUKPAK = "rukpak"
    ARGOCD = "argocd"
    PULUMI = "pulumi"
    USAGE = "usage"
    CRDS = "crds"


@connected
def command(
    connection: Connection,
    paths: Paths = None,
    tools: Annotated[list[Tool] | None, Option("--from", help="Only these. Default: all but usage and crds.")] = None,
    all_namespaces: AllNamespaces = False,
    build: Build = True,
    output: ObjectOutput = None,
    values: Values = None,
    operator_namespace: OperatorNamespace = DEFAULT_NAMESPACE,
) -> None:
    """Print Hedgerow objects for what other tools do now. It changes nothing, and exits 1 if something is left.

    Example: hedgerow convert --from hnc --from reflector > hedgerow.yaml
    """
    inputs = Inputs(connection, paths or [], operator_namespace, values, build)
    chosen = [tool.value for tool in tools or Tool if tools or tool not in (Tool.USAGE, Tool.CRDS)]

    async def read(reader: Reader) -> MemorySnapshot:
        await reader.read(conversions.inputs_of(chosen, reader.snapshot.settings))
        if Tool.USAGE in chosen:
            await reader.read([Ref(CRDS), Ref(ReferenceGrant.resource)])
            with_every_preset(reader.snapshot)
            await reader.read(map(Ref, coverage(reader.snapshot)))
        if Tool.CRDS in chosen:
            await reader.answer(without_preset, explore=False)
        return reader.snapshot

    snapshot = inputs.snapshot_of(inputs.read(inputs.paths)) if inputs.paths else inputs.live(read)
    result = conversions.convert(snapshot, chosen)
    print_manifests(list(result.manifests.values()), output or Format.YAML)
    is_empty = not (result.manifests or result.untranslated or inputs.problems)
    notes = [*result.notes, "There is nothing to convert."] if is_empty else result.notes
    for label, lines in (("note", notes), ("not translated", result.untranslated)):
        for line in dict.fromkeys(lines):
            typer.echo(f"{label}: {printable(line)}", err=True)
    inputs.finish(bool(result.untranslated))
