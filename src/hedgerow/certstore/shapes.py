"""Checks that an ASN.1 value has a given shape. Each raises ValueError if it has not."""

from collections.abc import Callable

from hedgerow.certstore import der
from hedgerow.certstore.der import Element

Check = Callable[[Element], object]


def passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except ValueError:
        return False
    return True


def require(holds: object) -> None:
    if not holds:
        raise ValueError


def list_of(check: Check, tag: int = der.SEQUENCE, least: int = 1) -> Check:
    def require_each(element: Element) -> None:
        require(len(parts := element.parts(tag)) >= least)
        for part in parts:
            check(part)

    return require_each


def fields(*checks: Check) -> Check:
    return lambda element: [check(part) for check, part in zip(checks, element.parts(der.SEQUENCE), strict=True)]


def optional_fields(checks: dict[int, Check]) -> Check:
    """By their tags, in their order."""

    def require_each(element: Element) -> None:
        parts = element.parts(der.SEQUENCE)
        require([part.tag for part in parts] == [tag for tag in checks if any(part.tag == tag for part in parts)])
        for part in parts:
            checks[part.tag](part)

    return require_each


def anything(element: Element) -> None:
    return None


def count(element: Element) -> None:
    require(0 <= der.number(element, element.tag) < 1 << 31)


def flags(element: Element, tag: int = der.BIT_STRING) -> None:
    require(der.bits(element, tag) or element.content == b"\0")
