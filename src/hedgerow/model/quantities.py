"""Kubernetes quantities as whole thousandths, which is how finely a ResourceQuota counts, and what it can count."""

import math
import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache

Amounts = dict[str, int]  # by resource name

_DECIMAL = ("m", "", "k", "M", "G", "T", "P", "E")
_BINARY = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_FACTORS = {
    **{suffix: Fraction(1000) ** power for power, suffix in enumerate(("n", "u", *_DECIMAL), start=-3)},
    **{suffix: Fraction(1024) ** power for power, suffix in enumerate(_BINARY)},
}
_BEYOND_LIMITS: int = 10**24
_SUFFIX = re.compile("[A-Za-z]*$")
OF_PODS = re.compile(r"pods|((requests|limits)\.)?(cpu|memory)")
OF_CLAIMS = re.compile(r"persistentvolumeclaims|requests\.storage")
_STANDARD = re.compile(
    rf"{OF_PODS.pattern}|{OF_CLAIMS.pattern}|((requests|limits)\.)?ephemeral-storage|(requests\.)?hugepages-.+"
    r"|services(\.nodeports|\.loadbalancers)?|replicationcontrollers|resourcequotas|secrets|configmaps"
)
_OF_A_CLASS = rf".+\.storageclass\.storage\.k8s\.io/({OF_CLAIMS.pattern})"
_QUALIFIED = re.compile(
    rf"(count/|requests\.|openshift\.io/).+|{_OF_A_CLASS}|.+\.deviceclass\.resource\.k8s\.io/devices"
)
_KINDS = {
    "persistentvolumeclaims": re.compile(rf"{OF_CLAIMS.pattern}|{_OF_A_CLASS}"),
    "services": re.compile(r"services\..+"),
    "pods": re.compile(r"(requests|limits)\..+|cpu|memory|ephemeral-storage|hugepages-.+"),
}
UNLIMITED = "1E"
_IN_BYTES = re.compile("memory|storage$|hugepages")


@lru_cache(maxsize=4096)
def amount_of(quantity: int | str) -> int:
    """`quantity` is valid. Kubernetes bounds no exponent, so whatever is beyond every limit counts as the same."""
    number = _SUFFIX.sub("", text := str(quantity))
    if float(number) > _BEYOND_LIMITS:
        return _BEYOND_LIMITS
    return min(math.ceil(Fraction(number) * _FACTORS[text.removeprefix(number)] * 1000), _BEYOND_LIMITS)


def amounts_of(quantities: Mapping[str, int | str]) -> Amounts:
    return {resource: amount_of(each) for resource, each in quantities.items()}


def quantity_of(resource: str, amount: int) -> str:
    """In a form that the API server stores unchanged."""
    forms = [_scaled(amount, 1000, _DECIMAL) if amount else "0"]
    if amount and amount % (1024 * 1000) == 0 and _IN_BYTES.search(resource):
        forms.append(_scaled(amount // 1000, 1024, _BINARY))
    return min(forms, key=len)


def quantities_of(amounts: Mapping[str, int]) -> dict[str, str]:
    return {resource: quantity_of(resource, amounts[resource]) for resource in sorted(amounts)}


def _scaled(number: int, base: int, suffixes: tuple[str, ...]) -> str:
    power = 0
    while number % base == 0 and power < len(suffixes) - 1:
        number, power = number // base, power + 1
    return f"{number}{suffixes[power]}"


def kind_charged_to(resource: str) -> str:
    """The objects whose creation can raise that entry of a quota, such as pods for requests.cpu."""
    return next((kind for kind, keys in _KINDS.items() if keys.fullmatch(resource)), resource.removeprefix("count/"))


def counters_for(resources: Collection[str]) -> list[str]:
    """The entries that a quota of those resources lacks to show how many objects one charge is for."""
    kinds = set(map(kind_charged_to, resources)).intersection(_KINDS).difference(resources)
    return sorted({f"count/{each}" for each in kinds}.difference(resources))


def is_one_object(growth: Mapping[str, int]) -> bool:
    kind, *others = set(map(kind_charged_to, growth))
    return not others and amount_of(1) in (growth.get(kind), growth.get(f"count/{kind}"))


def fault_in(hard: Mapping[str, int | str]) -> str:
    """What Kubernetes would refuse in a ResourceQuota. One such entry would hold up every budget that shares it."""
    for key, amount in amounts_of(hard).items():
        if "/" not in key and not _STANDARD.fullmatch(key):
            return f"{key} is nothing that a ResourceQuota counts. For objects, write count/RESOURCE.GROUP."
        if "/" in key and not _QUALIFIED.fullmatch(key):
            return f"{key} is nothing that a ResourceQuota counts. Write requests.{key.removeprefix('limits.')}."
        if amount > amount_of(UNLIMITED):
            return f"{key} is more than 1E. Leave it out for no limit."
        if amount % 1000 and not key.endswith("cpu"):
            return (
                f"{key} is {hard[key]}, and must be a whole number. The suffix m means thousandths, and Mi mebibytes."
            )
    return ""
