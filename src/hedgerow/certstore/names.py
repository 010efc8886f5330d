"""Distinguished names. Their text is in the aliases of key stores, so a change to it rewrites every store."""

import re
from typing import NamedTuple

from hedgerow.certstore import der
from hedgerow.certstore.der import Element

_LONGEST_TEXT = 200
_SHORT_NAMES = {
    "2.5.4.3": "CN",
    "2.5.4.6": "C",
    "2.5.4.7": "L",
    "2.5.4.8": "ST",
    "2.5.4.9": "STREET",
    "2.5.4.10": "O",
    "2.5.4.11": "OU",
    "0.9.2342.19200300.100.1.1": "UID",
    "0.9.2342.19200300.100.1.25": "DC",
}
_UNICODE = {der.UTF8_STRING: "utf-8", der.BMP_STRING: "utf-16-be", der.UNIVERSAL_STRING: "utf-32-be"}
_ONE_BYTE_STRINGS = (der.NUMERIC_STRING, der.PRINTABLE_STRING, der.TELETEX_STRING, der.IA5_STRING)
_OPAQUE = (der.BIT_STRING, der.SEQUENCE, 0x07, 0x08, 0x09, 0x0B, 0x0D, 0x0E, 0x0F, 0x1D)  # the rest that OpenSSL takes
_SPECIAL = re.compile(r'[\\"+,;<>]|\A[# ]| \Z')


class Attribute(NamedTuple):
    oid: str
    value: Element
    text: str  # escaped as in RFC 4514


Name = tuple[tuple[Attribute, ...], ...]


def name_from(element: Element) -> Name:
    """Raises ValueError where OpenSSL refuses it."""
    return tuple(tuple(map(_attribute, part.parts(der.SET))) for part in element.parts(der.SEQUENCE))


def text_of(name: Name) -> str:
    parts = ("+".join(f"{_SHORT_NAMES.get(one.oid, one.oid)}={one.text}" for one in part) for part in reversed(name))
    return "".join(letter if letter.isprintable() else "?" for letter in ",".join(parts)[:_LONGEST_TEXT])


def _attribute(element: Element) -> Attribute:
    identifier, value = element.parts(der.SEQUENCE)
    if value.tag in _OPAQUE:
        shown = der.bits(value) if value.tag == der.BIT_STRING else value.raw
        return Attribute(der.dotted(identifier), value, f"#{shown.hex()}")
    text = _SPECIAL.sub(r"\\\g<0>", _decoded(der.in_one_piece(value))).replace("\0", r"\00")
    return Attribute(der.dotted(identifier), value, text)


def _decoded(value: Element) -> str:
    if value.tag in _ONE_BYTE_STRINGS:  # whatever their type allows, they hold UTF-8 or Latin-1
        try:
            return value.content.decode()
        except UnicodeDecodeError:
            return value.content.decode("latin-1")
    if value.tag not in _UNICODE:
        raise ValueError("a name holds something that is not text")
    text = value.content.decode(_UNICODE[value.tag])
    if value.tag == der.BMP_STRING and len(text) * 2 != len(value.content):
        raise ValueError("a name holds surrogates")
    return text
