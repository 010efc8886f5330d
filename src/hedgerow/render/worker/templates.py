"""Gives a chart what `helm template` cannot know without a socket: lookups, the cluster's APIs and the revision.

Helm has no way to replace a function, so each call of `lookup` and `.APIVersions.Has` becomes an `include` of a
template that is added to the chart. A lookup that has no answer yet fails the rendering with its arguments. So does a
text for `tpl` with such calls, which is known only while rendering, until its actions have been rewritten too.
"""

import base64
import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from hedgerow.model.bundle import Lookup
from hedgerow.render.worker.programs import RenderRequest

NOTES_KIND = "HedgerowNotes"
HASHED = re.compile(r"hedgerowHashed([A-Z2-7=]*)hedgerowEnd")  # after a bcrypt hash: its password, in base32

_QUOTED = r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|`[^`]*`|'(?:\\.|[^'\\])*'"""
_TOKEN = re.compile(rf"{_QUOTED}|\s-}}}}|}}}}|[\w.$]+|.", re.DOTALL)
_ACTION = rf"(?s)\{{\{{(?:{_QUOTED}|.)*?\}}\}}"
_REPLACED = r"(?:^|[^\w.$])(?:lookup|tpl|htpasswd|bcrypt)\b|\.APIVersions\.Has"
_ASKING = re.compile(r"hedgerow-asks:([A-Za-z0-9+/=]+)")
_UNSEEN = re.compile(r"hedgerow-rewrites:([A-Za-z0-9+/=,]+)")
_DEFINITIONS = """
{{- define "hedgerow.lookup" }}
{{- range rest . }}{{ if not (kindIs "string" .) }}{{ fail "lookup takes only strings" }}{{ end }}{{ end }}
{{- $key := rest . | join "\\n" | b64enc }}
{{- if not (has $key (list %(keys)s)) }}{{ fail (print "hedgerow-asks:" $key) }}{{ end }}
{{- include (print "hedgerow.answer." $key) (first .) }}found
{{- end }}
{{- define "hedgerow.serves" }}{{ if contains (printf " %%s " (first .)) %(served)s }}yes{{ end }}{{ end }}
{{- define "hedgerow.text" }}
{{- if not (regexMatch %(replaced)s .) }}{{ . }}{{ else }}
{{- $known := dict %(rewrites)s }}{{ $unseen := list }}{{ $between := regexSplit %(action)s . -1 }}
{{- range $number, $action := regexFindAll %(action)s . -1 }}
{{- index $between $number }}
{{- if not (regexMatch %(replaced)s $action) }}{{ $action }}
{{- else if hasKey $known (b64enc $action) }}{{ get $known (b64enc $action) | b64dec }}
{{- else }}{{ $unseen = append $unseen (b64enc $action) }}{{ end }}
{{- end }}
{{- last $between }}{{ if $unseen }}{{ fail (print "hedgerow-rewrites:" (join "," $unseen)) }}{{ end }}
{{- end }}
{{- end }}
{{- define "hedgerow.hashed" }}{{ if %(tells)s }}hedgerowHashed{{ last . | b32enc }}hedgerowEnd{{ end }}{{ end }}
{{- define "hedgerow.htpasswd" }}{{ htpasswd (first .) (last .) }}{{ include "hedgerow.hashed" . }}{{ end }}
{{- define "hedgerow.bcrypt" }}{{ bcrypt (first .) }}{{ include "hedgerow.hashed" . }}{{ end }}
"""
_ANSWER = '{{- define "hedgerow.answer.%s" }}{{ $_ := set . "found" %s }}{{ end }}\n'
_NOTES = """
apiVersion: v1
kind: %s
metadata: {name: notes}
text: {{ include (print .Template.BasePath "/NOTES.txt") . | toJson }}
"""


def rewritten(text: str, knows_apis: bool) -> str:
    """No line moves, so Helm's errors still name the right one."""
    return "".join(_pieces(text, knows_apis)) if re.search(_REPLACED, text) else text


def _pieces(text: str, knows_apis: bool) -> Iterator[str]:
    at = 0
    while (start := text.find("{{", at)) >= 0:
        yield text[at : (at := start + 2)]
        depth, before = 0, ""
        endings: dict[int, str] = {}  # by depth: what to add where the command at that depth ends
        in_text: set[int] = set()  # the depths at which the first argument of `tpl` is being read
        for found in _TOKEN.finditer(text, at):
            token, at = found[0], found.end()
            is_last = token.lstrip() in ("}}", "-}}")
            is_end = is_last or token in (")", "|")
            if depth in in_text and (is_end or (token.isspace() and before != "tpl" and not before.isspace())):
                in_text.remove(depth)
                yield ")"
            if is_end:
                yield endings.pop(depth, "")
            depth += (token == "(") - (token == ")")
            if token == "tpl":
                in_text.add(depth)
                yield 'tpl (include "hedgerow.text"'
            elif call := _replacement(token, depth, knows_apis and before != ")"):
                endings[depth] = call[1]
                yield call[0]
            else:
                yield token
            before = token
            if is_last:
                break
    yield text[at:]


def _replacement(function: str, depth: int, knows_apis: bool) -> tuple[str, str] | None:
    """What comes before a call's arguments, and after them."""
    if function == "lookup":  # `include` returns only text, so the answer is handed back in a variable
        return f"list ($hedgerow{depth} := dict)", f' | include "hedgerow.lookup" | get $hedgerow{depth} '
    if function in ("htpasswd", "bcrypt"):
        return "list", f' | include "hedgerow.{function}" '
    if knows_apis and function.endswith(".APIVersions.Has"):
        return "list", ' | include "hedgerow.serves" | empty | not '
    return None


def added_files(
    request: RenderRequest, revision: int, has_notes: bool, actions: Collection[str], tells_passwords: bool
) -> dict[str, str]:
    """`actions` are those that `tpl` is known to be given."""
    answers = {_base64("\n".join(lookup)): _expression(found) for lookup, found in request.answers}
    rewrites = (text for action in actions for text in (action, rewritten(action, bool(request.api_versions))))
    definitions = _DEFINITIONS % {
        "keys": " ".join(map(_expression, answers)),
        "served": _expression(f" {' '.join(request.api_versions)} "),
        "rewrites": " ".join(_expression(_base64(text)) for text in rewrites),
        "replaced": _expression(_REPLACED),
        "action": _expression(_ACTION),
        "tells": _expression(tells_passwords),
    }
    return {
        "templates/_hedgerow.tpl": definitions + "".join(_ANSWER % answer for answer in answers.items()),
        # Helm renders the deepest path first, and all templates share one .Release.
        f"templates/{'h/' * 40}hedgerow.yaml": f'{{{{ $_ := set .Release "Revision" {revision} }}}}',
        **({"templates/hedgerow-notes.yaml": _NOTES % NOTES_KIND} if has_notes else {}),
    }


def _expression(value: Any) -> str:
    """With the types that Kubernetes' client gives Helm. `fromJson` would make a float of each whole number."""
    if isinstance(value, dict):
        return f"(dict {' '.join(_expression(each) for pair in value.items() for each in pair)})"
    if isinstance(value, list):
        return f"(list {' '.join(map(_expression, value))})"
    if type(value) is int:
        return f"(int64 {value})" if -(1 << 63) <= value < 1 << 63 else f"{value}.0"
    return "nil" if value is None else json.dumps(value, ensure_ascii=False)


def asked_in(error: str) -> Lookup | None:
    found = _ASKING.search(error)
    words = base64.b64decode(found[1]).decode(errors="replace").split("\n") if found else []
    return Lookup(*words) if len(words) == len(Lookup._fields) else None


def actions_in(error: str) -> set[str]:
    """Those that `tpl` was given, and that have yet to be rewritten."""
    found = _UNSEEN.search(error)
    return {base64.b64decode(each).decode(errors="surrogateescape") for each in found[1].split(",")} if found else set()


def _base64(text: str) -> str:
    return base64.b64encode(text.encode(errors="surrogateescape")).decode()
