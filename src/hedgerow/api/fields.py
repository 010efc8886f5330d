"""Building blocks of the models: bounded strings, descriptions and CEL rules."""

import re
from typing import Annotated, ClassVar, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

V = TypeVar("V")

DNS_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
DNS_SUBDOMAIN = rf"{DNS_LABEL}(\.{DNS_LABEL})*"
LABEL_WORD = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
LABEL_KEY = f"({DNS_SUBDOMAIN}/)?{LABEL_WORD}"
DURATION = "(0|([0-9]{1,6}(ms|s|m|h)|[0-9]{1,4}d){1,5})"

NamespaceName = Annotated[str, Meta(max_length=63, pattern=f"^{DNS_LABEL}$")]
ObjectName = Annotated[str, Meta(max_length=253, pattern=f"^{DNS_SUBDOMAIN}$")]
ResourceName = ObjectName
ResourcePattern = Annotated[str, Meta(max_length=253, pattern=rf"^(\*\.{DNS_LABEL}\.)?{DNS_SUBDOMAIN}$")]  # *.GROUP too
LabelKey = Annotated[str, Meta(max_length=317, pattern=f"^{LABEL_KEY}$")]
LabelValue = Annotated[str, Meta(max_length=63, pattern=f"^({LABEL_WORD})?$")]
DataKey = Annotated[str, Meta(max_length=253, pattern=r"^\.?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$")]
SignerName = Annotated[str, Meta(max_length=571, pattern=rf"^{DNS_LABEL}(\.{DNS_LABEL})+/{DNS_SUBDOMAIN}$")]
Duration = Annotated[str, Meta(pattern=f"^{DURATION}$")]
UserName = Annotated[str, Meta(min_length=1, max_length=512)]


_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


def is_namespace_name(text: str) -> bool:
    return len(text) <= 63 and re.fullmatch(DNS_LABEL, text) is not None


def seconds_of(duration: str) -> float:
    """`duration` matches DURATION."""
    return sum(int(number) * _SECONDS[unit] for number, unit in re.findall(r"([0-9]+)(ms|s|m|h|d)", duration))


class Rule(NamedTuple):
    """A CEL rule that the API server enforces on the model."""

    rule: str
    message: str
    among: tuple[str, ...] = ()  # for a rule that chooses among fields: those fields
    exactly_one: bool = False  # whether giving more than one of them is an error too


def one_of(*fields: str) -> Rule:
    present = ", ".join(f"has(self.{each})" for each in fields)
    message = f"give exactly one of {', '.join(fields)}"
    return Rule(f"[{present}].filter(it, it).size() == 1", message, fields, exactly_one=True)


def doc(description: str, most: int | None = None) -> Meta:
    """A field's description, and for a list or map its greatest length."""
    return Meta(description=description, max_length=most)


class Model(msgspec.Struct, rename="camel", kw_only=True, frozen=True, omit_defaults=True, gc=False):
    rules: ClassVar[tuple[Rule, ...]] = ()


def require_choices(value: V, path: str = "$") -> V:
    """Checks the rules that choose among fields, as the API server would. Planners rely on them."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            require_choices(item, f"{path}[{index}]")
    elif isinstance(value, msgspec.Struct):
        fields = dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
        for rule in (each for each in (value.rules if isinstance(value, Model) else ()) if each.among):
            given = sum(fields[name] not in (None, ()) for name in rule.among)
            if not given or (given > 1 and rule.exactly_one):
                raise msgspec.ValidationError(f"{rule.message} - at `{path}`")
        for name, inner in fields.items():
            require_choices(inner, f"{path}.{name}")
    return value
