"""Kubernetes quantities as whole thousandths, which is how finely a ResourceQuota counts, and what it can count."""

import math
import re
from collections.abc import Mapping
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


def fault_in(hard: Mapping[str, int | str]) -> str:
    """What Kubernetes would refuse in a ResourceQuota. One such entry would hold up every budget that shares it."""
    for key, amount in amounts_of(hard).items():
        if "/" not in key and not _STANDARD.fullmatch(key):
            return f"{key} is nothing that a ResourceQuota counts. For objects, write count/RESOURCE.GROUP."
        if amount > amount_of("1E"):
            return f"{key} is more than 1E. Leave it out for no limit."
        if amount % 1000 and not key.endswith("cpu"):
            return (
                f"{key} is {hard[key]}, and must be a whole number. The suffix m means thousandths, and Mi mebibytes."
            )
    return ""
