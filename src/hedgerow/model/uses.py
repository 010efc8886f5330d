"""What an object uses that does not belong to its namespace, by the fields of `api/uses.py`."""

import base64
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, cast

import msgspec

from hedgerow.api.paths import EACH, At, Steps, found_at, steps_of, value_at
from hedgerow.api.presets import cluster_resources
from hedgerow.api.settings import Settings
from hedgerow.api.uses import (
    DOTTED,
    EVERY,
    FIELDS,
    HOST_MATCHER,
    HOST_RULE,
    HOSTNAMES,
    INGRESS_CLASSES,
    OF_TREES,
    PLAIN_PATH,
    PRIORITY_CLASSES,
    STORAGE_CLASSES,
    Form,
    Purpose,
    UseField,
    users_of,
)
from hedgerow.kube.objects import Distilled, Json, Ref
from hedgerow.model.hostnames import filed, normalized
from hedgerow.model.problem import Outcome

MOST_USES = 1000  # in one object
LONGEST_PATH, LONGEST_RULE = 256, 4096


class ListingProblem(Outcome):
    """Why a namespace's list of what it may use could not be written."""


class Use(NamedTuple):
    resource: str
    name: str
    path: str = ""  # of a host; empty for all of it
    purpose: Purpose = Purpose.ROUTES
    selector: str = ""  # as JSON, where it chooses by labels
    at: At = ()

    @property
    def identity(self) -> tuple[str, str, str, bool]:
        return self.resource, self.name, self.path, self.purpose is Purpose.SIGNS

    @property
    def target(self) -> Ref:
        return Ref(self.resource, "", self.name)


def guarded(settings: Settings) -> tuple[str, ...]:
    """The resources whose use takes consent."""
    of_trees = OF_TREES if settings.tree.enabled else ()
    return (*[HOSTNAMES] * settings.hostnames.enabled, *of_trees, *cluster_resources(settings))


def uses_in(resource: str, body: Json, targets: tuple[str, ...]) -> Iterator[Use]:
    """It is lazy, as hosts times paths can be many more than `MOST_USES`."""
    for field in _fields_of(resource, targets):
        for start, part in found_at(body, steps_of(field.within)):
            if _applies(field, part):
                yield from _uses_of(field, part, start)


@cache
def _fields_of(resource: str, targets: tuple[str, ...]) -> list[UseField]:
    return [field for field in FIELDS if resource in field.users and field.target in targets]


def _applies(field: UseField, part: Any) -> bool:
    def matches(condition: tuple[str, ...]) -> Iterator[bool]:
        return (value in condition[1:] for _, value in _leaves(part, steps_of(condition[0])))

    return (not field.when or any(matches(field.when))) and not (field.unless and all(matches(field.unless)))


def _uses_of(field: UseField, part: Any, start: At) -> Iterator[Use]:
    written = (value for _, value in _leaves(part, steps_of(field.url_paths))) if field.url_paths else ("",)
    paths = dict.fromkeys(map(_plain, written))
    for at, value in _leaves(part, steps_of(field.path), start):
        selector = json.dumps(value, default=str) if field.form is Form.ANY else ""
        for name in filter(None, [field.missing] if value == "" else _names_in(str(value), field.form)):
            spelled = normalized(name) if field.target == HOSTNAMES else name
            yield from (Use(field.target, spelled, path, field.purpose, selector, at) for path in paths)


def _leaves(value: Any, steps: Steps, at: At = ()) -> Iterator[tuple[At, Any]]:
    """Unlike `found_at`, it gives the empty string wherever something on the way is left out."""
    if not steps:
        yield at, "" if value is None else value
    elif steps[0] != EACH and isinstance(value, dict) and steps[0] in value:
        yield from _leaves(value[steps[0]], steps[1:], (*at, steps[0]))
    elif steps[0] == EACH and isinstance(value, list) and value:
        for index, item in enumerate(value):
            yield from _leaves(item, steps[1:], (*at, index))
    else:
        yield at, ""


def _plain(path: Any) -> str:
    is_plain = isinstance(path, str) and len(path) <= LONGEST_PATH and re.fullmatch(PLAIN_PATH, path)
    return str(path).removesuffix("/") if is_plain else ""


def _names_in(text: str, form: Form) -> list[str]:
    match form:
        case Form.PLAIN | Form.IN_CLUSTER:
            return [text]
        case Form.COMMAS:
            return [name.strip() for name in text.split(",")]
        case Form.RECORDS:
            return [_owner_of_record(name.strip()) for name in text.split(",")]
        case Form.NOTHING:
            return []
        case Form.DOTTED:
            return [text] if re.fullmatch(DOTTED, text) else []
        case Form.AFTER_SLASH:
            return [text.rpartition("/")[2]]
        case Form.SIBLINGS:
            return [f"{EVERY}.{text.partition('.')[2]}"]
        case Form.RULE:
            return _in_rule(re.sub(r"[ \t\n]", "", text))
        case Form.REQUEST:
            return _in_request(text)
        case Form.ANY:
            return [EVERY]


def _owner_of_record(name: str) -> str:
    labels = name.split(".")
    last = max((index for index, label in enumerate(labels) if label.startswith("_")), default=-1)
    return ".".join(labels[last + 1 :])


def _in_rule(rule: str) -> list[str]:
    if len(rule) > LONGEST_RULE or not re.fullmatch(HOST_RULE, rule):
        return [EVERY]
    return [name for found in re.finditer(HOST_MATCHER, rule) for name in re.split('[`"]', found[0])[1::2]]


def _in_request(encoded: str) -> list[str]:
    from cryptography import x509  # which most commands never need

    try:
        request = x509.load_pem_x509_csr(base64.b64decode(encoded))
        names = [str(common.value) for common in request.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)]
        for extension in request.extensions:
            if isinstance(extension.value, x509.SubjectAlternativeName):
                names += extension.value.get_values_for_type(x509.DNSName)
    except (ValueError, x509.DuplicateExtension, x509.InvalidVersion, x509.UnsupportedGeneralNameType):
        return [EVERY]
    return [name for name in names if re.fullmatch(DOTTED, name)]


class HostUser(Distilled):
    """Of a stored object, only the hosts."""

    uses: tuple[Use, ...] = ()

    @classmethod
    def distill(cls, body: Json) -> Json:
        found: dict[object, Use] = {}
        for _, use in zip(range(MOST_USES), uses_in(cls.source(), body, (HOSTNAMES,)), strict=False):
            found.setdefault((use.identity, use.purpose), use)
        return {"uses": tuple(found.values())}

    @property
    def stored(self) -> Ref:
        return self.ref._replace(resource=self.source())


def hosts_used(user: HostUser) -> tuple[str, ...]:
    """An index."""
    return filed(use.name for use in user.uses)


class Class(Distilled):
    is_default: bool = False

    @classmethod
    def distill(cls, body: Json) -> Json:
        marks = ("storageclass", "storageclass.beta", "ingressclass")
        paths = (("metadata", "annotations", f"{mark}.kubernetes.io/is-default-class") for mark in marks)
        return {"isDefault": body.get("globalDefault") is True or any(value_at(body, path) == "true" for path in paths)}


def _for(resource: str, model: type[Distilled]) -> Any:
    return msgspec.defstruct(model.__name__, (), bases=(model,), namespace={"resource": f"{resource}/uses"})


HOST_USERS = {user: cast(type[HostUser], _for(user, HostUser)) for user in users_of(HOSTNAMES)}
# The API server puts a default class into an object before any policy sees it.
DEFAULTED = {
    name: cast(type[Class], _for(name, Class)) for name in (STORAGE_CLASSES, INGRESS_CLASSES, PRIORITY_CLASSES)
}
