"""What the name, description and siblings of one field in a schema say about the namespaces that it reaches."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from hedgerow.api.paths import EACH, value_at
from hedgerow.api.references import NameFormat, Reference
from hedgerow.kube.objects import Json

_LONGEST_DESCRIPTION, _MOST_WORDS_IN_KIND, _MOST_KEYS_IN_REFERENCE = 1000, 5, 20
_UNKNOWN_TARGET = "the schema does not say what it refers to, so the draft has "
_NOT_OF_KUBERNETES = "it seems to be another system's namespace, so it is not checked"
_WORD = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z0-9]*")
# These match a field's name as lower-case words.
_NAMES_NAMESPACES = re.compile(r"\bnamespaces?( (names?|list|ref|override|regex|(label )?selectors?|to \w+))?$")
_IN_SELECTOR = re.compile(r"any|all|(match )?names?|(label |match )?selectors?|included?|list|match labels")
_SWITCH = re.compile(r"\b(all|any|cross|across|other) namespaces?\b|\bcluster ?wide$")
_GRANTS_OR_NARROWS = re.compile(r"\b(allow(?! cross)|permit|exclu|exempt|except|ignor|skip|den[yi]|disable|omit|block)")
_WRITES = re.compile(r"\b(write|destination|output|managed|generated)\b")
_OTHER_SYSTEMS = (
    "vault|openbao|consul|nomad|temporal|pulsar|rados|metrics?|cloud ?watch|cloud ?map|stackdriver|statsd|oci|aws|azure"
    "|service ?bus|event ?hubs?|object storage|linux|process|pid|ipc|network|xml|metadata|cache|containerd|docker"
)
_OTHER_SYSTEM = re.compile(rf"\b({_OTHER_SYSTEMS})\b")
_SIBLINGS_ELSEWHERE = {
    "tenant",
    "region",
    "bucket",
    "datacenter",
    "partition",
    "subsystem",
    "metric name",
    "dimensions",
}
# These match a description in lower case.
_OF_OTHER_SYSTEM = re.compile(
    rf"\b({_OTHER_SYSTEMS})('s| enterprise)? namespace|namespace (of|for) (the |all )?metrics?\b(?! (se|en))"
    r"|\bprefix (for|to)\b"
)
_IN_OTHER_CLUSTER = re.compile(
    r"\b(in|on|within) (\w+ ){0,2}(managed|remote|target|workload|participating|secondary|downstream|spoke) cluster"
)
_ADMITS = re.compile(r"\b(allowed|permitted) to\b|\b(can|may) (use|access|attach|be (used|accessed|attached))")
_OF_KUBERNETES = re.compile(r"kubernetes|k8s|\b(secrets?|config ?maps?|pods?|referent|cr|crds?|service ?account)\b")
_IGNORED = re.compile(
    r"\b(ignored|unused|(not|no longer|never) used|no effect)\b(?! (if|when|unless|for|in|on|with|otherwise)\b)"
    r"|ignored if referent is not cluster-scoped|only be defined when used in a cluster"
    r"|cross[- ]namespace \w+ (are|is) not (supported|allowed)"
)
_REACHES_OUT = re.compile(r"\b(in|from|across|to) (all|any|other|every) (the )?namespaces?\b|across namespaces")
_JOINED: dict[NameFormat | None, re.Pattern[str]] = {
    None: re.compile(r"(?<![/\w])(?<!/[<{])(\w+_)?(namespace|ns)([-_ ]?name)?[>}\]]?/[<{\[$\]]{0,2}[a-z]"),
    "DNS": re.compile(r"[.][<{]?namespace[>}]?[.]svc"),
    "Dot": re.compile(r"\b(name|service)[>}]?[.][<{]?namespace\b"),
}


class Field(NamedTuple):
    """A part of a schema, which may be malformed. A list stands for its items."""

    steps: tuple[str, ...]
    words: str  # of its name
    schema: Json
    description: str

    def members(self) -> dict[str, "Field"]:
        named, values = self.schema.get("properties"), self.schema.get("additionalProperties")
        if isinstance(named, dict):
            return {str(key): field_of(schema, (*self.steps, str(key)), str(key)) for key, schema in named.items()}
        return {EACH: field_of(values, (*self.steps, EACH), self.words, self.description)} if values else {}

    def has(self, key: str) -> bool:
        return isinstance(named := self.schema.get("properties"), dict) and key in named

    @property
    def is_text(self) -> bool:
        return self.schema.get("type") == "string"

    @property
    def is_one_text(self) -> bool:
        return self.is_text and self.steps[-1:] != (EACH,)


class Owner(NamedTuple):
    """The kind whose schema it is."""

    words: str
    resource: str
    targets: Mapping[str, str]  # the resource for each lower-case name of a kind that it may refer to

    @property
    def family(self) -> str:
        return f"*.{self.resource.partition('.')[2]}"

    def target(self, names: Iterable[str], descriptions: Iterable[str]) -> str | None:
        """The last kind in a name, as in serviceAccountSecretRef. Else the first other kind in a description."""
        named = (resource for name in names for resource in reversed(list(self._resources_in(name))))
        described = (resource for text in descriptions for resource in self._resources_in(text))
        return next(named, None) or next((resource for resource in described if resource != self.resource), None)

    def _resources_in(self, text: str) -> Iterator[str]:
        words, taken = words_of(text).split(), 0
        for start in range(len(words)):
            for end in range(min(start + _MOST_WORDS_IN_KIND, len(words)), start, -1):
                phrase = "".join(words[start:end])
                resource = self.targets.get(phrase) or self.targets.get(phrase.removesuffix("s"))
                if resource and start >= taken:
                    taken = end
                    yield resource


class Clue(NamedTuple):
    """With neither a reference nor `is_namespace`, there is only a doubt."""

    steps: tuple[str, ...]
    reference: Reference | None = None  # without its path
    is_namespace: bool = False
    doubt: str = ""


def field_of(schema: Any, steps: tuple[str, ...], name: str, description: str = "") -> Field:
    schema = schema if isinstance(schema, dict) else {}
    if isinstance(own := schema.get("description"), str):
        description = f"{description} {' '.join(own[:_LONGEST_DESCRIPTION].split())}".strip()[:_LONGEST_DESCRIPTION]
    if "items" in schema and steps[-3:] != (EACH,) * 3:
        return field_of(schema["items"], (*steps, EACH), name, description)
    return Field(steps, words_of(name), schema, description)


def words_of(text: str) -> str:
    return " ".join(_WORD.findall(text[:_LONGEST_DESCRIPTION])).lower()


def clues_in(holder: Field, members: Mapping[str, Field], owner: Owner) -> Iterator[Clue]:
    siblings = {field.words: field for field in members.values()}
    is_elsewhere = _OTHER_SYSTEM.search(f"{holder.words} {owner.words}") or _SIBLINGS_ELSEWHERE & siblings.keys()
    is_settings = holder.steps != ("spec",) and len(members) > _MOST_KEYS_IN_REFERENCE
    is_consent = _GRANTS_OR_NARROWS.search(holder.words) or "reference grant" in owner.words or "ip block" in siblings
    for field in members.values():
        about, is_bare = field.description.lower(), field.words in ("namespace", "namespaces", "name")
        if _IGNORED.search(about) or _OF_OTHER_SYSTEM.search(about):
            continue
        if not _is_about_namespaces(field, holder):
            yield from _described(field, owner)
        elif holder.words == "metadata" and "labels" in siblings:
            yield Clue(field.steps, doubt="operators seldom heed a template's namespace, so it is not checked")
        elif _IN_OTHER_CLUSTER.search(about) or field.words == "remote namespace":
            yield Clue(field.steps, doubt="it seems to be in another cluster, so it is not checked")
        elif is_settings and is_bare and not _OF_KUBERNETES.search(about):
            yield Clue(field.steps, doubt=_NOT_OF_KUBERNETES)
        elif name := _name_beside(field, siblings, holder, owner):
            yield _pair(holder, field, name, siblings.get("kind"), owner)
        elif is_consent or _GRANTS_OR_NARROWS.search(field.words) or _ADMITS.search(about):
            yield Clue(field.steps, doubt="it seems to admit namespaces or leave them out, so it is not checked")
        elif ((is_bare and is_elsewhere) or _OTHER_SYSTEM.search(field.words)) and not _OF_KUBERNETES.search(about):
            yield Clue(field.steps, doubt=_NOT_OF_KUBERNETES)
        else:
            yield Clue(field.steps, is_namespace=True, doubt="" if about else "it is checked for its name alone")


def _is_about_namespaces(field: Field, holder: Field) -> bool:
    """Whether it names one, selects some, or is a switch that reaches them all."""
    is_in_selector = _NAMES_NAMESPACES.search(holder.words) and _IN_SELECTOR.fullmatch(field.words)
    if is_in_selector and not (holder.has("matchLabels") or holder.has("namespace")):
        return field.has("matchLabels") or "properties" not in field.schema
    if field.schema.get("type") == "boolean":
        return bool(_SWITCH.search(field.words) or _REACHES_OUT.search(field.description.lower()))
    is_selector = field.has("matchLabels") or (field.words.endswith("selector") and "properties" not in field.schema)
    return (field.is_text or is_selector) and bool(_NAMES_NAMESPACES.search(field.words))


def _name_beside(field: Field, siblings: Mapping[str, Field], holder: Field, owner: Owner) -> Field | None:
    """The name of the object whose namespace the field holds."""
    stem, is_one, rest = field.words.rpartition("namespace")
    if rest or not (is_one and holder.steps and field.is_one_text):
        return None
    # There, a name is seldom that of an object in the namespace.
    is_unlikely = _OTHER_SYSTEM.fullmatch(stem.strip() or holder.words) and len(siblings) > 2
    if (is_unlikely or (not stem and holder.steps == ("spec",))) and not _OF_KUBERNETES.search(
        field.description.lower()
    ):
        return None
    usual = ("secret name", "config map name", "service name", "service account name", "secret", "service")
    names = map(siblings.get, (f"{stem}name", *((stem.strip(), f"{stem}ref") if stem else usual)))
    return next((name for name in names if name and name.is_one_text), None)


def _pair(holder: Field, namespace: Field, name: Field, kind: Field | None, owner: Owner) -> Clue:
    kind = kind if kind and kind.is_one_text and namespace.words == "namespace" else None
    usual_kind = kind and (kind.schema.get("default") or value_at(kind.schema, ("enum", EACH)))
    names = usual_kind if isinstance(usual_kind, str) else "", name.words, holder.words
    resource = owner.target(names, (name.description, namespace.description, holder.description))
    reference = Reference(
        path="",
        resource=resource or owner.family,
        kind_path=kind.steps[-1] if kind else None,
        name_path=None if name.steps[-1] == "name" else name.steps[-1],
        namespace_path=None if namespace.steps[-1] == "namespace" else namespace.steps[-1],
        writes=resource in ("secrets", "configmaps") and bool(_WRITES.search(f"{holder.words} {name.words}")),
    )
    return Clue(holder.steps, reference, doubt="" if resource or kind else _UNKNOWN_TARGET + owner.family)


def _described(field: Field, owner: Owner) -> Iterator[Clue]:
    """Text that holds both a namespace and a name, which only its description shows."""
    about = field.description.lower()
    for name_format in (known for known, pattern in _JOINED.items() if field.is_text and pattern.search(about)):
        resource = "services" if name_format == "DNS" else owner.target([field.words], [field.description])
        if resource or re.search(r"\bname\b", about):
            reference = Reference(path="", resource=resource or owner.family, format=name_format)
            yield Clue(field.steps, reference, doubt="" if resource else _UNKNOWN_TARGET + owner.family)
            return
    is_value = field.is_text or field.schema.get("x-kubernetes-preserve-unknown-fields")
    if is_value and (
        re.search(r"\bnamespaces?\b", field.words)
        or _REACHES_OUT.search(about)
        or re.search(r"namespace[>}]?[:/]\S", about)
    ):
        yield Clue(field.steps, doubt="it speaks of namespaces in no known way, so it is not checked")
