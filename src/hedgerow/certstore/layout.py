"""The fields of an X.509 certificate, read as leniently as OpenSSL reads them and no more so.

Stricter libraries refuse CAs that are in use. What OpenSSL refuses cannot be let through, as it then loads no
certificate from the whole file.
"""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from hedgerow.certstore import der
from hedgerow.certstore.der import Element
from hedgerow.certstore.names import Name, name_from

_ISSUER_ID, _SUBJECT_ID, _EXTENSIONS = 0x81, 0x82, 0xA3
_REST_OF_TIME = rb"(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])([01]\d|2[0-3])([0-5]\d)"
_ZONE = rb"(?:Z|([-+])([01]\d|2[0-3])([0-5]\d))"
_TIMES = {
    der.UTC_TIME: re.compile(rb"(\d\d)" + _REST_OF_TIME + rb"([0-5]\d)?" + _ZONE),
    der.GENERALIZED_TIME: re.compile(rb"(\d{4})" + _REST_OF_TIME + rb"(?:([0-5]\d)(?:[.,]\d+)?)?" + _ZONE),
}


class Algorithm(NamedTuple):
    oid: str
    parameters: Element | None


class Extension(NamedTuple):
    oid: str
    critical: bool
    value: bytes


class CertificateLayout(NamedTuple):
    spelling: der.Spelling
    version: int  # as people count it, from 1
    serial: int
    signed_with: tuple[Algorithm, Algorithm]  # as named inside the signed part, and outside it
    issuer: Name
    validity: tuple[Element, Element]
    subject: Name
    key_algorithm: Algorithm
    key: bytes
    bit_strings: tuple[Element, Element]  # the key and the signature, as they are written
    has_unique_ids: bool
    extensions: tuple[Extension, ...] | None

    @property
    def has_partial_key(self) -> bool:
        """Its last byte is not used in full."""
        return self.bit_strings[0].content[0] != 0


def layout_of(raw: bytes) -> CertificateLayout:
    """Raises ValueError."""
    signed, outer, signature = der.only(raw, der.SEQUENCE).children
    der.bits(signature)
    fields, version = signed.parts(der.SEQUENCE), 1
    if fields and fields[0].tag == der.CONTEXT_0:
        version += der.number(der.only(fields.pop(0).content, der.INTEGER))
    serial, inner, issuer, validity, subject, key_info, *rest = fields
    (start, end), (key_algorithm, key) = validity.parts(der.SEQUENCE), key_info.parts(der.SEQUENCE)
    tags = [element.tag for element in rest]
    if tags != [tag for tag in (_ISSUER_ID, _SUBJECT_ID, _EXTENSIONS) if tag in tags]:
        raise ValueError("it has unknown fields")
    listed = der.only(rest.pop().content, der.SEQUENCE).children if _EXTENSIONS in tags else None
    for element in rest:
        der.bits(element, element.tag)
    return CertificateLayout(
        der.spelling_of(raw),
        version,
        der.number(serial),
        (algorithm_from(inner), algorithm_from(outer)),
        name_from(issuer),
        (start, end),
        name_from(subject),
        algorithm_from(key_algorithm),
        der.bits(key),
        (key, signature),
        bool(rest),
        None if listed is None else tuple(map(_extension, listed)),
    )


def moment_of(time: Element) -> datetime:
    """As in Java, seconds are optional, a zone may be given, and a day past a month's end falls in the next."""
    found = _TIMES[time.tag].fullmatch(time.content) if time.tag in _TIMES else None
    if found is None:
        raise ValueError("it has no valid date")
    year, month, day, hours, minutes, seconds = (int(group or 0) for group in found.groups()[:6])
    if time.tag == der.UTC_TIME:
        year += 2000 if year < 50 else 1900
    ahead = int(found[7] + b"1") * timedelta(hours=int(found[8]), minutes=int(found[9])) if found[7] else timedelta()
    try:
        return datetime(year, month, 1, hours, minutes, seconds, tzinfo=UTC) + timedelta(days=day - 1) - ahead
    except (ValueError, OverflowError):  # just outside the years 1 to 9999
        return datetime(1, 1, 1, tzinfo=UTC) if year <= 1 else datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)


def algorithm_from(element: Element) -> Algorithm:
    identifier, *parameters = element.parts(der.SEQUENCE)
    if len(parameters) > 1:
        raise ValueError("an algorithm has unknown fields")
    return Algorithm(der.dotted(identifier), der.well_formed(parameters[0]) if parameters else None)


def _extension(element: Element) -> Extension:
    identifier, *flags, value = element.parts(der.SEQUENCE)
    value = der.in_one_piece(value)
    if len(flags) > 1 or value.tag != der.OCTETS:
        raise ValueError("an extension has unknown fields")
    return Extension(der.dotted(identifier), any(map(der.truth, flags)), value.content)
