"""The ways in which one text names objects of other namespaces, each in Python and as a test in CEL."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from hedgerow.api.references import NameFormat

Readings = tuple[tuple[str, str], ...]  # each namespace and name that one entry may mean

_UNCLEAR: Readings = (("*", ""),)
_ODD = r"[^\s -\[\]-~]"  # an escape, or a letter that Go takes for another
_IN_JSON = '"namespace"[^,}]*'
# What Tekton and Kyverno replace with the object's own namespace.
OWN_NAMESPACE = r"\$\(context\.(pipeline|task)Run\.namespace\)|\{\{ *request\.(object\.metadata\.)?namespace *\}\}"
_SEGMENT = "/[a-z0-9][-a-z0-9.]*"
_API_PATH = f"/(api|apis{_SEGMENT}){_SEGMENT}/namespaces/NAMESPACE({_SEGMENT})*([?][-A-Za-z0-9=,./_]*)?"
_HOST = "[^:/@?#, ]+"
_OF_TRAEFIK = "@kubernetes"
_WORD, _MOST_WORDS = "[A-Za-z0-9]+", 33  # a namespace has 63 characters at most


def _slash(text: str, here: str) -> Iterator[Readings]:
    """Several have commas between them. Multus adds @INTERFACE, or takes JSON; to Istio, a dot is its own."""
    if '"' in text:
        yield from _in_json(text, here)
        return
    for entry in text.split(","):
        namespace, slash, name = entry.strip().partition("/")
        if slash and namespace not in ("", "."):
            yield ((namespace, name.partition("@")[0]),)


def _in_json(text: str, here: str) -> Iterator[Readings]:
    def as_go_reads(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        folded = {key.lower(): value for key, value in pairs}
        if len(folded) < len(pairs):
            raise ValueError("a key is repeated")
        return folded

    is_odd, own = re.search(_ODD, text, re.ASCII), rf'"namespace"\s*:\s*"({re.escape(here)})?"\s*'
    if not is_odd and all(re.fullmatch(own, found) for found in re.findall(_IN_JSON, text.lower())):
        return
    try:
        items = None if is_odd else json.loads(text, object_pairs_hook=as_go_reads)
    except (ValueError, RecursionError):
        items = None
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        yield _UNCLEAR
        return
    yield from (((str(item["namespace"]), str(item.get("name", ""))),) for item in items if item.get("namespace"))


def _dash(text: str, here: str) -> Iterator[Readings]:
    """a-b-c is c in a-b, or b-c in a. Traefik reads any run of punctuation as one dash."""
    for entry in text.split(","):
        stem, provider, _ = entry.strip().partition(_OF_TRAEFIK)
        words = list(islice(re.finditer(_WORD, stem), _MOST_WORDS))
        if provider and words[1:]:
            starts = enumerate((word.start() for word in words[1:]), 1)
            yield tuple(("-".join(word[0] for word in words[:count]), stem[start:]) for count, start in starts)


def _dot(text: str, here: str) -> Iterator[Readings]:
    if "." in text and "/" not in text:
        name, namespace, *_ = text.split(".")
        yield ((namespace or "*", name),)


def _dns(text: str, here: str) -> Iterator[Readings]:
    """Alone, with a port, or in a URL."""
    hosts: list[str] = re.findall(_HOST, text.lower())
    for labels in (host.split(".") for host in hosts):
        if "svc" in labels[1:] and labels[1:3] != [here, "svc"]:
            *_, name, namespace = ["*", *labels[: len(labels) - 1 - labels[::-1].index("svc")]]
            yield ((namespace or "*", name),)


def _api_path(text: str, here: str) -> Iterator[Readings]:
    """Kyverno's. A variable could hold any path, unless it is the namespace's own."""
    found = re.fullmatch(_API_PATH.replace("NAMESPACE", f"(?P<namespace>[-a-z0-9]+|{OWN_NAMESPACE})"), text)
    if not (found and re.fullmatch(OWN_NAMESPACE, found["namespace"])):
        yield ((found["namespace"], ""),) if found else _UNCLEAR


class TextFormat(NamedTuple):
    read: Callable[[str, str], Iterator[Readings]]  # given the text, and the namespace of its object
    may_cross: str  # CEL about the text TEXT. It is true whenever `read` gives another namespace.


FORMATS: dict[NameFormat, TextFormat] = {
    "Slash": TextFormat(
        _slash,
        f"""(TEXT.contains('"') ? TEXT.matches(r'{_ODD}') || TEXT.lowerAscii().findAll('{_IN_JSON}').exists(found, """
        r"""!found.matches(r'^"namespace"\s*:\s*"(' + request.namespace + r')?"\s*$')) : """
        "TEXT.split(',').exists(entry, entry.contains('/') && "
        "!(entry.trim().split('/')[0] in ['', '.', request.namespace])))",
    ),
    "Dash": TextFormat(
        _dash,
        f"TEXT.split(',').exists(entry, entry.contains('{_OF_TRAEFIK}') && "
        f"[entry.trim().split('{_OF_TRAEFIK}')[0].findAll('{_WORD}')].all(words, "
        "size(words) > 2 || size(words) == 2 && words[0] != request.namespace))",
    ),
    "Dot": TextFormat(_dot, "TEXT.contains('.') && !TEXT.contains('/') && TEXT.split('.')[1] != request.namespace"),
    "APIPath": TextFormat(
        _api_path,
        "TEXT != '' && !TEXT.matches(r'^"
        + _API_PATH.replace("NAMESPACE", f"(' + request.namespace + r'|{OWN_NAMESPACE})")
        + "$')",
    ),
    "DNS": TextFormat(
        _dns,
        f"TEXT.findAll('{_HOST}').exists(host, host.matches('(?i)[.]svc([.]|$)') && "
        "!host.matches('(?i)^[^.]*[.]' + request.namespace + '[.]svc([.]|$)'))",
    ),
}
