"""What to render, and how helm and kustomize are run for it."""

import re
import subprocess
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec

from hedgerow.api.install import Format
from hedgerow.api.kind import Reason
from hedgerow.kube.objects import Json
from hedgerow.model.bundle import Lookup
from hedgerow.model.problem import Problem, unsupported

COPY = "checked"  # in the working folder
_LONGEST_CAUSE = 500
# kustomize says this of each folder on the way to a fault, which would push the cause out of the message.
_WRAPPING = re.compile(
    r"accumulating resources: accumulation err='accumulating resources from '[^']*': "
    r"[^']*(?:'[^']*' must resolve to a file|is a directory)': "
    r"(?:recursed accumulation of path '[^']*': (?=accumulating resources))?"
    r"| &\{0x[0-9a-fx ]+\}"  # addresses in its memory, which differ in each run
)
# After these words kustomize quotes what may be a Secret's value.
_QUOTING = re.compile(r"(literal sources|for JSON patch|invalid utf8 bytes|unknown anchor|(?= \[patch: )).*")


class RenderRequest(msgspec.Struct):
    root: str
    directory: str
    format: Format
    values: Json
    name: str  # of the Helm release
    namespace: str
    programs: dict[str, str]
    kubernetes: str = ""
    api_versions: list[str] = []
    values_from: list[tuple[str, bytes]] = []  # where each file is from, and its content
    confidential: bool = False  # the values or the answers may hold what those who read status may not
    revision: int = 1
    is_upgrade: bool = False
    answers: list[tuple[Lookup, Json]] = []
    previous: list[Json] = []  # the objects whose generated values are kept
    adopting: bool = False
    upgrades_crds: bool = False


class Failed(Problem):
    output = ""  # all that the program said, which may quote anything


def run(request: RenderRequest, program: str, *arguments: object, public: Collection[str] = ()) -> bytes:
    """`public` holds messages that are the source's own text, and so are shown whatever went in."""
    if program not in request.programs:
        raise unsupported(f"{program} is not installed where Hedgerow runs. Put it on the PATH.")
    result = subprocess.run([request.programs[program], *map(str, arguments)], capture_output=True, check=False)
    if not result.returncode:
        return result.stdout
    text = result.stderr.decode(errors="replace").replace(f"{request.root}/", "")
    text = text.replace(f"{Path.cwd() / COPY}/", "").replace(str(Path.cwd() / COPY), ".")
    text = text.replace(f"{Path.cwd()}/", "")  # it differs in each run
    if request.confidential:
        cause = _places_in(text, public)
    elif program == "helm":
        cause = _helms_cause(_without_values(text, request.values))
    else:
        cause = _without_values(_cause(text.splitlines()), request.values)
        cause = (cause.partition("{")[0] if '{"' in cause or "map[" in cause else cause)[:_LONGEST_CAUSE]
    failed = Failed(Reason.INVALID_SOURCE, f"{program} failed: {cause}")
    failed.output = text
    raise failed


def _cause(lines: list[str]) -> str:
    """The first line names the file and the cause. What follows may quote the manifests, but for these few errors."""
    for number, line in enumerate(lines):
        if "trouble configuring builtin" in line and (file := re.search(r'patch from \[path: "(.+?)"\]$', lines[-1])):
            return f"the patch {file[1]} cannot be parsed. Look for tabs, quotes and indentation."
        if re.search("trouble configuring builtin Patch.* with config: `$", line):
            return "a patch cannot be parsed. Each needs a kind and a name, or is a list of operations with a target."
        if line.startswith("Error: Failed to read kustomization file"):
            return " ".join(lines[number : number + 2])
        if line.lower().startswith(("error", "fatal", "panic")):
            return _QUOTING.sub(r"\1", _WRAPPING.sub("", line[:20_000]))
    return "it gave no reason"


def _helms_cause(text: str) -> str:
    """It begins with the template. The cause comes last, after each `include` on the way to it."""
    start = re.search(r"^(Error|panic|fatal error):", text, re.MULTILINE)
    said = " ".join(text[start.start() :].partition("Use --debug")[0].split()) if start else "it gave no reason"
    half = _LONGEST_CAUSE // 2
    return said if len(said) <= _LONGEST_CAUSE else f"{said[:half]} ... {said[-half:]}"


def _places_in(text: str, public: Collection[str]) -> str:
    place = re.search(r"^Error: (?:[a-zA-Z :]{1,40} \(?)?([\w./-]+/templates/[\w./-]+(?::\d+)?)", text, re.MULTILINE)
    where = (
        f"at {place[1]}" if place else "against values.schema.json" if "specifications of the" in text else "somewhere"
    )
    demand = re.search(r"^Error: execution error at \(\S+\): (.+)", text, re.MULTILINE)
    if demand and demand[1] in public:
        return f"{where}: {demand[1][:_LONGEST_CAUSE]}"
    return (
        f"{where}. Its words are withheld, as they may quote a Secret or what a lookup found. To see them, run "
        "`helm template NAME CHART -n NAMESPACE -f VALUES --dry-run=server` with the same values."
    )


def _without_values(text: str, values: Any) -> str:
    for each in values.values() if isinstance(values, dict) else values if isinstance(values, list) else ():
        text = text.replace(each, "***") if isinstance(each, str) and len(each) > 5 else _without_values(text, each)
    return text
