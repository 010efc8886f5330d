"""Kubernetes quantities as whole thousandths, which is how finely a ResourceQuota counts."""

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
_SUFFIX = re.compile("[A-Za-z]*$")
_IN_BYTES = re.compile("memory|storage$|hugepages")


@lru_cache(maxsize=4096)
def amount_of(quantity: int | str) -> int:
    """`quantity` has passed a schema."""
    number = _SUFFIX.sub("", text := str(quantity))
    return math.ceil(Fraction(number) * _FACTORS[text.removeprefix(number)] * 1000)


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
