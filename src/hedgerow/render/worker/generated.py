"""Keeps the passwords and certificates that a chart generates, where Helm would make new ones at each upgrade.

A generated value is a part of a text that differs between two renderings. It gets its old value wherever it appears,
and the text around it is the new rendering's.
"""

import base64
import difflib
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, takewhile
from typing import Any, NamedTuple

import bcrypt

from hedgerow.api.paths import value_at
from hedgerow.kube.objects import Json
from hedgerow.model.bundle import Lookup
from hedgerow.render.worker.programs import RenderRequest
from hedgerow.render.worker.templates import HASHED

_LINE = re.compile(r" *-----BEGIN [A-Z ]+-----[\w\s+/=]+-----END [A-Z ]+-----\n?|[^\n]+\n?|\n")  # PEM counts as one
_BCRYPT = re.compile(r"\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}")
_WORD = re.compile(r"([A-Za-z0-9]+)")
_TELLING = 4  # fewer fixed characters than this may be the same by chance
_MOST_PASSWORDS_TRIED = 20


def identity(manifest: Json, namespace: str) -> Lookup:
    meta = manifest["metadata"]
    return Lookup(manifest["apiVersion"], manifest["kind"], str(meta.get("namespace") or namespace), meta["name"])


class _Text(NamedTuple):
    """A field whose text is generated."""

    holder: Any
    key: str | int
    is_base64: bool
    lines: list[list[str]]  # each is fixed text and generated values in turn, beginning and ending with the former
    old: list[str]


def keep_generated(objects: Sequence[Json], twins: Mapping[Lookup, Json], request: RenderRequest) -> bool:
    """Changes `objects`, and says whether it did. Annotations stay new, as charts use those to restart Pods."""
    previous = {identity(each, request.namespace)[1:]: _normal(each) for each in request.previous}
    before = repr(objects)
    checksums = [_checksums(each) for each in objects]
    texts: list[_Text] = []
    for each in objects:
        if (key := identity(each, request.namespace)) in twins:
            texts += _differing(_normal(each), _normal(twins[key]), previous.get(key[1:]), request.adopting)
    known = _old_values(texts)
    for text in texts:
        result = "".join(known.get(part, part) if n % 2 else part for line in text.lines for n, part in enumerate(line))
        text.holder[text.key] = _encoded(result) if text.is_base64 else result
    if request.adopting:
        pairs = [(each, previous.get(identity(each, request.namespace)[1:], {})) for each in objects]
        _settle_checksums(pairs, checksums)
    return repr(objects) != before


def _normal(manifest: Json) -> Json:
    if manifest["kind"] == "Secret" and isinstance(plain := manifest.get("stringData"), dict):
        moved = {key: _encoded(plain.pop(key)) for key in list(plain) if isinstance(plain[key], str)}
        manifest["data"] = (manifest.get("data") or {}) | moved
    return manifest


def _encoded(text: str) -> str:
    return base64.b64encode(text.encode(errors="surrogateescape")).decode()


def _differing(first: Any, second: Any, old: Any, annotations: bool, encoded: bool = False) -> Iterator[_Text]:
    if isinstance(first, dict) and isinstance(second, dict):
        olds = old if isinstance(old, dict) else {}
        fields: list[Any] = [
            (key, olds.get(key)) for key in first if key in second and (annotations or key != "annotations")
        ]
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        fields = [(index, _counterpart(each, index, old)) for index, each in enumerate(first)]
    else:
        return
    for key, was in (field for field in fields if first[field[0]] != second[field[0]]):
        new, twin, is_base64 = first[key], second[key], encoded or key == "caBundle"
        if isinstance(new, str) and isinstance(twin, str):
            with suppress(ValueError):  # the API server will say that it is not base64
                texts = [
                    _decoded(each) if is_base64 else each for each in (new, twin, was if isinstance(was, str) else "")
                ]
                texts[:2] = _with_old_hashes(*texts)
                lines, twins, olds_lines = (_LINE.findall(text) for text in texts)
                if len(lines) != len(twins):
                    lines, twins, olds_lines = ([text] for text in texts)
                yield _Text(first, key, is_base64, list(map(_parts, lines, twins)), olds_lines)
        elif type(new) is type(was) is int:
            first[key] = was
        else:
            yield from _differing(new, twin, was, annotations, key == "data" and first.get("kind") == "Secret")


def _with_old_hashes(new: str, twin: str, old: str) -> tuple[str, str]:
    """A hash of a password that was given, and has not changed, becomes the old one in both renderings."""
    pairs = zip(_BCRYPT.findall(new), _BCRYPT.findall(twin), HASHED.findall(twin), strict=False)
    olds = _BCRYPT.findall(old)
    for first, second, told in islice(pairs, _MOST_PASSWORDS_TRIED):
        password = base64.b32decode(told)[:72]
        alike = [each for each in olds[:_MOST_PASSWORDS_TRIED] if each[:7] == first[:7]]  # as costly to check
        kept = next((each for each in alike if bcrypt.checkpw(password, each.encode())), None)
        if kept and bcrypt.checkpw(password, first.encode()):
            olds.remove(kept)
            new, twin = new.replace(first, kept), twin.replace(second, kept)
    return new, HASHED.sub("", twin)


def _decoded(text: str) -> str:
    return base64.b64decode(text).decode(errors="surrogateescape")


def _counterpart(entry: Any, index: int, old: Any) -> Any:
    entries = old if isinstance(old, list) else []
    if isinstance(entry, dict) and "name" in entry:
        return next((each for each in entries if isinstance(each, dict) and each.get("name") == entry["name"]), None)
    return entries[index] if index < len(entries) else None


def _parts(line: str, twin: str) -> list[str]:
    if line == twin:
        return [line]
    if "-----BEGIN " in line or _BCRYPT.search(line):
        return ["", line, ""]
    words, others = _WORD.split(line), _WORD.split(twin)
    if words[::2] != others[::2]:  # the value has punctuation, so all between the common ends is taken for it
        start = _in_common(words, others)
        end = len(words) - _in_common(words[start:][::-1], others[start:][::-1])
        parts = ["".join(words[:start]), "".join(words[start:end]), "".join(words[end:])]
    else:
        parts = [""]
        for word, other in zip(words, others, strict=True):
            parts[-1:] = [parts[-1] + word] if word == other else [parts[-1], word, ""]
    return parts if len("".join(parts[::2])) >= _TELLING else ["", line, ""]


def _in_common(words: list[str], others: list[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(operator.eq, words, others)))


def _old_values(texts: Sequence[_Text]) -> dict[str, str]:
    known: dict[str, str] = {}
    guessed: dict[str, str] = {}
    blocks: dict[str, str] = {}
    hashes: dict[str, str] = {}
    for text in texts:
        old_blocks, pairs = (each for each in text.old if "-----BEGIN " in each), _paired(text)
        unpaired = [each for number, each in enumerate(text.old) if number not in pairs.values()]
        for number, parts in enumerate(text.lines):
            if "-----BEGIN " in (line := "".join(parts)):
                was = next(old_blocks, "")
                blocks |= {line: blocks.get(line) or was} if len(parts) > 1 else {}
            elif len(parts) > 1 and _BCRYPT.search(line):
                hashes[line] = "".join(text.old[number : number + 1]) or line
            elif number in pairs:
                known = _matched(parts, text.old[pairs[number]]) | known
            elif len(parts) > 1 and not any(parts[::2]):  # nothing but its place identifies it
                known = _matched(parts, "".join(text.old[number : number + 1])) | known
            else:
                guessed = _by_neighbours(parts, unpaired) | guessed
    known = guessed | known
    # A hash is salted, so it always differs. It is kept only along with the generated password that it is of.
    passwords = [each.encode(errors="surrogateescape")[:72] for each in list(known)[:_MOST_PASSWORDS_TRIED]]
    for line, old in hashes.items():
        if (found := _BCRYPT.search(line)) and any(
            bcrypt.checkpw(password, found[0].encode()) for password in passwords
        ):
            known[line] = old
    return known | (blocks if all(_still_serves(new, old) for new, old in blocks.items()) else {})


def _paired(text: _Text) -> dict[int, int]:
    """The number of each line that has a generated value, and of the old line that it stands for.

    The lines around it decide, as several may read `password: VALUE`.
    """
    shapes = {tuple(parts[::2]): parts for parts in text.lines if len(parts) > 1 and any(parts[::2])}
    new = [tuple(parts[::2]) for parts in text.lines]
    old = [next((shape for shape, parts in shapes.items() if _matched(parts, each)), (each,)) for each in text.old]
    runs = difflib.SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks() if shapes else ()
    pairs = {a + step: b + step for a, b, size in runs for step in range(size) if new[a + step] in shapes}
    for number in (each for each, shape in enumerate(new) if shape in shapes and each not in pairs):
        moved = [each for each, shape in enumerate(old) if shape == new[number] and each not in pairs.values()]
        pairs |= dict(zip([number], moved, strict=False))
    return pairs


def _by_neighbours(parts: Sequence[str], old: Sequence[str]) -> dict[str, str]:
    """In a line whose text has changed, a value is known by its length and by the word before it."""
    found: dict[str, str] = {}
    for before, value in zip(parts[:-1:2], parts[1::2], strict=True):
        word = "".join(_WORD.split(before)[-2:])
        if word and value.isalnum():
            fitting = set(re.findall(rf"{re.escape(word)}([A-Za-z0-9]{{{len(value)}}})(?![A-Za-z0-9])", "".join(old)))
            found |= {value: fitting.pop()} if len(fitting) == 1 else {}
    return found


def _matched(parts: Sequence[str], old: str) -> dict[str, str]:
    if not (old.startswith(parts[0]) and old.endswith(parts[-1])):
        return {}
    rest, found = old[len(parts[0]) : len(old) - len(parts[-1])], {}
    for value, fixed in zip(parts[1:-2:2], parts[2:-1:2], strict=True):
        found[value], between, rest = rest.partition(fixed)
        if not between:
            return {}
    return found | {parts[-2]: rest} if rest else {}


def _still_serves(new: str, old: str) -> bool:
    """Keys and certificates are kept all together, while each has its names and a third of its life left."""
    if "CERTIFICATE-" not in new:
        return bool(old)
    from cryptography import x509  # slow to import, and few charts make certificates

    try:
        fresh, kept = (x509.load_pem_x509_certificate(re.sub(r"(?m)^ +", "", each).encode()) for each in (new, old))
    except ValueError:
        return False
    names = [
        (each.subject, [one.value for one in each.extensions if one.oid == x509.OID_SUBJECT_ALTERNATIVE_NAME])
        for each in (fresh, kept)
    ]
    life = kept.not_valid_after_utc - kept.not_valid_before_utc
    return names[0] == names[1] and kept.not_valid_after_utc - datetime.now(UTC) > life / 3


def _pod_annotations(manifest: Json) -> Json:
    found = value_at(manifest, ("spec", "template", "metadata", "annotations"))
    return found if isinstance(found, dict) else {}


def _checksums(manifest: Json) -> Json:
    return {key: value for key, value in _pod_annotations(manifest).items() if re.search("checksum|hash", key)}


def _settle_checksums(pairs: Sequence[tuple[Json, Json]], rendered: Sequence[Json]) -> None:
    """A checksum of a generated file differs from Helm's even where the file does not, and would restart the Pods.

    If a file does change, they are to restart, so the checksums are as they were `rendered`.
    """
    files = ((new, old) for new, old in pairs if new["kind"] in ("Secret", "ConfigMap") and old)
    is_unchanged = all((new.get("data") or {}) == old.get("data", {}) for new, old in files)
    for (new, old), ours in zip(pairs, rendered, strict=True):
        theirs = _checksums(old) if is_unchanged else {}
        _pod_annotations(new).update({key: theirs.get(key, value) for key, value in ours.items()})
