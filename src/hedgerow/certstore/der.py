"""Just enough ASN.1 to read certificates without re-encoding them, and to write a trust store.

Every function that reads raises ValueError for what does not fit.
"""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

BOOLEAN, INTEGER, BIT_STRING, OCTETS, NULL, OID, ENUMERATED = 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x0A
UTF8_STRING, NUMERIC_STRING, PRINTABLE_STRING, TELETEX_STRING, IA5_STRING = 0x0C, 0x12, 0x13, 0x14, 0x16
UTC_TIME, GENERALIZED_TIME, UNIVERSAL_STRING, BMP_STRING, SEQUENCE, SET = 0x17, 0x18, 0x1C, 0x1E, 0x30, 0x31
CONTEXT_0 = 0xA0

_CONSTRUCTED, _LONG_TAG = 0x20, 0x1F
_STRINGS = {
    OCTETS,
    UTF8_STRING,
    NUMERIC_STRING,
    PRINTABLE_STRING,
    TELETEX_STRING,
    IA5_STRING,
    UNIVERSAL_STRING,
    BMP_STRING,
}
_ARC = re.compile(rb"(?:[\x81-\xff][\x80-\xff]*)?[\x00-\x7f]")
_LONGEST_OID = 512
_DEEPEST = 16
_MOST_ELEMENTS = 10_000


class Spelling(Enum):
    DER = auto()
    LOOSE = auto()  # a padded length, a string in pieces, or a boolean that is neither 0 nor 255
    INDEFINITE = auto()  # a part has an end mark in place of a length


class Element(NamedTuple):
    tag: int
    content: bytes
    raw: bytes

    @property
    def children(self) -> list["Element"]:
        return split(self.content)

    def parts(self, tag: int) -> list["Element"]:
        return _tagged_as(self, tag).children


def split(data: bytes) -> list[Element]:
    """The elements that make up `data`, with nothing left over."""
    elements: list[Element] = []
    start = 0
    while start < len(data):
        if len(elements) == _MOST_ELEMENTS:
            raise ValueError(f"it has more than {_MOST_ELEMENTS} parts")
        content_start, content_end, end = _extent(data, start, 0)
        elements.append(Element(data[start], data[content_start:content_end], data[start:end]))
        start = end
    return elements


def _extent(data: bytes, start: int, depth: int) -> tuple[int, int, int]:
    if start + 2 > len(data) or depth > _DEEPEST:
        raise ValueError("it is cut short")
    if data[start] & _LONG_TAG == _LONG_TAG:  # its length is not where it is sought here, and Java refuses it
        raise ValueError("it has a part of no known type")
    first, content_start = data[start + 1], start + 2
    if first == 0x80:  # BER's indefinite length, which Java and Windows use in PKCS#7
        if not data[start] & _CONSTRUCTED:
            raise ValueError("a part of it has no length")
        end = content_start
        while data[end : end + 2] != b"\0\0":
            end = _extent(data, end, depth + 1)[2]
        return content_start, end, end + 2
    length = first
    if first > 0x80:
        content_start += first - 0x80
        length = int.from_bytes(data[start + 2 : content_start])
    if content_start + max(length, first > 0x80) > len(data):  # OpenSSL 3.0 wants a byte after even a padded zero
        raise ValueError("it is cut short")
    return content_start, content_start + length, content_start + length


def only(data: bytes, tag: int) -> Element:
    (element,) = split(data)
    return _tagged_as(element, tag)


def _tagged_as(element: Element, tag: int) -> Element:
    if element.tag != tag:
        raise ValueError("it has a part of another type")
    return element


def in_one_piece(element: Element) -> Element:
    """BER may write a string as a list of shorter ones. Anything else is returned as it is."""
    if not _is_in_pieces(element.tag):
        return element
    tag = element.tag ^ _CONSTRUCTED
    return element._replace(tag=tag, content=b"".join(_tagged_as(child, tag).content for child in element.children))


def _is_in_pieces(tag: int) -> bool:
    return tag ^ _CONSTRUCTED in _STRINGS


def truth(element: Element) -> bool:
    (value,) = _tagged_as(element, BOOLEAN).content
    return value != 0


def number(element: Element, tag: int = INTEGER) -> int:
    content = _tagged_as(element, tag).content
    if not content or (len(content) > 1 and (content[0], content[1] >> 7) in ((0, 0), (0xFF, 1))):
        raise ValueError("a number is empty or padded")
    return int.from_bytes(content, signed=True)


def bits(element: Element, tag: int = BIT_STRING) -> bytes:
    content = _tagged_as(element, tag).content
    if not content or content[0] > 7:
        raise ValueError("a bit string has no valid length")
    return content[1:]


def dotted(element: Element) -> str:
    if len(_tagged_as(element, OID).content) > _LONGEST_OID:
        raise ValueError("an identifier is too long")
    return _dotted(element.content)


@lru_cache(maxsize=256)
def _dotted(content: bytes) -> str:
    encoded = _ARC.findall(content)
    if not encoded or b"".join(encoded) != content:
        raise ValueError("an identifier is empty, padded or cut short")
    head, *rest = (sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(arc))) for arc in encoded)
    first = min(head // 40, 2)
    return ".".join(map(str, (first, head - 40 * first, *rest)))


def well_formed(element: Element) -> Element:
    """For a place where any type may stand. It does not look inside a sequence."""
    tag, size = element.tag, len(element.content)
    if tag in (INTEGER, ENUMERATED):
        number(element, tag)
    elif tag == BOOLEAN:
        truth(element)
    elif tag == BIT_STRING:
        bits(element)
    elif tag == OID:
        dotted(element)
    is_misshapen = tag in (0, SEQUENCE ^ _CONSTRUCTED, SET ^ _CONSTRUCTED) or _CONSTRUCTED <= tag < 0x40
    if is_misshapen and tag not in (SEQUENCE, SET):
        raise ValueError("it has a part of no known type")
    if (tag == NULL and size) or size % {BMP_STRING: 2, UNIVERSAL_STRING: 4}.get(tag, 1):
        raise ValueError("it has a part whose length does not fit its type")
    return element


def spelling_of(data: bytes) -> Spelling:
    """How its lengths, strings and booleans are written. It does not look inside strings."""
    found, position = Spelling.DER, 0
    while position + 2 <= len(data):
        tag, length, position = data[position], data[position + 1], position + 2
        if length == 0x80:
            return Spelling.INDEFINITE
        if length > 0x80:
            size = data[position : position + length - 0x80]
            length, position = int.from_bytes(size), position + len(size)
            found = Spelling.LOOSE if length < 0x80 or size[0] == 0 else found
        if _is_in_pieces(tag) or (tag == BOOLEAN and data[position : position + length] not in (b"\0", b"\xff")):
            found = Spelling.LOOSE
        position += 0 if tag & _CONSTRUCTED else length
    return found


def tagged(tag: int, *contents: bytes) -> bytes:
    content = b"".join(contents)
    size = len(content).to_bytes(max(1, (len(content).bit_length() + 7) // 8))
    return bytes([tag]) + (size if len(content) < 0x80 else bytes([0x80 + len(size)]) + size) + content


def sequence(*contents: bytes) -> bytes:
    return tagged(SEQUENCE, *contents)


def integer(value: int) -> bytes:
    return tagged(INTEGER, value.to_bytes(value.bit_length() // 8 + 1))


@cache
def oid(dotted: str) -> bytes:
    first, second, *rest = map(int, dotted.split("."))
    encoded = bytearray()
    for arc in (40 * first + second, *rest):
        groups = [arc >> shift & 0x7F for shift in range(0, max(arc.bit_length(), 1), 7)]
        encoded += bytes(group | 0x80 for group in reversed(groups[1:])) + bytes(groups[:1])
    return tagged(OID, bytes(encoded))
