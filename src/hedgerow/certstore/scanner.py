"""Finds the certificates in a file as people save it. Whatever it cannot account for is an error.

Libraries' PEM readers skip what they do not know, such as a private key or a truncated block.
"""

import base64
import binascii
import re

from hedgerow.certstore import der
from hedgerow.certstore.certificate import Certificate, certificate_from

_CERTIFICATE_LABELS = (
    "CERTIFICATE",
    "X509 CERTIFICATE",
    "X.509 CERTIFICATE",
    "PKCS7",
    "CMS",
    "PKCS #7 SIGNED DATA",
    "CERTIFICATE CHAIN",
)
_TRUSTED = "TRUSTED CERTIFICATE"
_MARKER = re.compile(r"-- ?(BEGIN|END) ([A-Z0-9 .#]{1,40}?) ?--")  # however many dashes survived

_SIGNED_DATA = der.oid("1.2.840.113549.1.7.2")
_SERVES_TLS = {der.oid("1.3.6.1.5.5.7.3.1"), der.oid("2.5.29.37.0")}  # serverAuth, or any purpose

# Byte order marks, and the padding of UTF-16 and UTF-32: dropping them also copes with files that mix encodings.
_ENCODING_NOISE = re.compile(rb"\x00|\xef\xbb\xbf|\xff\xfe|\xfe\xff|\xe2\x80\x8b")
_WORD_PROCESSOR_DASH = re.compile(
    rb"\xe2\x80[\x90-\x95]| ?[\x10-\x15] ?|(?<![\x80-\xff])[\x96\x97]+"
)  # UTF-8, UTF-16, Windows
_SPACING = re.compile(r"\s+|\\[nrt]|\xc2?\xa0")  # with line breaks as escaped in JSON

_EMBEDDED_DER = re.compile(rb"\x30(\x82..|\x81.)\x30[\x81\x82]|" + re.escape(_SIGNED_DATA), re.DOTALL)
_STRAY_MARKER = re.compile(
    r"-\s*+(BEGIN|END)\b|\b(BEGIN|END)\s++[A-Z0-9 ]{0,20}(CERTIFICATE|KEY|PKCS)|\b(begin|end) certificate-"
)
_STRAY_LINE = re.compile(r"(?<![A-Za-z0-9+/.:_%-])(?![0-9a-fA-F]{60})[A-Za-z0-9+/]{60,}")
_STRAY_WRAPPED = re.compile(r"MI[G-I][A-Za-z0-9+/]{250}")
_OTHER_FORMATS = {b"\xfe\xed\xfe\xed": "a Java key store", b"\x1f\x8b": "gzip", b"PK\x03\x04": "a zip archive"}


class UnreadablePem(ValueError):
    """The message names the block and the cause, and quotes nothing of the input but a block's label."""


def scan(data: bytes, *, unwrap: bool = True) -> list[Certificate]:
    """Empty only for a file with nothing in it but white space and lines that begin with #."""
    if re.match(rb"\x30[\x80-\x84]", data):
        return _binary(data)
    for magic, name in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise UnreadablePem(f"it is {name}. Give the certificates as PEM, DER or PKCS#7")
    text = _WORD_PROCESSOR_DASH.sub(b"--", _ENCODING_NOISE.sub(b"", data)).decode("latin-1")
    if not text.strip():
        return []
    if _EMBEDDED_DER.search(data):
        raise UnreadablePem("it mixes text with binary certificates. Convert them all to PEM")
    if _MARKER.search(text):
        return _blocks(text)
    if all(line.lstrip()[:1] in ("", "#") for line in re.split(r"[\r\n]", text)):
        _require_comment(text, "in its comments")
        return []
    # No BEGIN and END lines, or encoded once too often.
    if unwrap and (inner := _base64(text)) and (found := scan(inner, unwrap=False)):
        return found
    raise UnreadablePem("it holds no certificate in PEM, DER or PKCS#7")


def _blocks(text: str) -> list[Certificate]:
    found: list[Certificate] = []
    markers, position = iter(_MARKER.finditer(text)), 0
    number = 0
    for number, begin in enumerate(markers, start=1):
        (word, label), end = begin.groups(), next(markers, None)
        try:
            if "KEY" in label:
                message = "a key must never be in a trust bundle. Remove it, and replace it if others could read it"
                raise ValueError(message)
            if word != "BEGIN":
                raise ValueError("its BEGIN line is missing or damaged")
            if end is None or end.groups() != ("END", label):
                raise ValueError("it is truncated: its END line is missing or damaged")
            found += _block(label, text[begin.end() : end.start()])
        except ValueError as error:
            raise UnreadablePem(f"block {number} ({label}): {error}") from None
        _require_comment(text[position : begin.start()], f"before block {number}")
        position = end.end()
    _require_comment(text[position:], f"after block {number}")
    return found


def _require_comment(text: str, where: str) -> None:
    if _STRAY_MARKER.search(text) or _STRAY_LINE.search(text) or _STRAY_WRAPPED.search(_SPACING.sub("", text)):
        raise UnreadablePem(f"the text {where} looks like a block whose BEGIN and END lines are missing or damaged")


def _block(label: str, body: str) -> list[Certificate]:
    if label not in (*_CERTIFICATE_LABELS, _TRUSTED):
        raise ValueError("it is not a certificate. Remove it")
    content = _base64(body.strip("-"))
    if not content:
        raise ValueError("it is empty, or has headers or other characters that are not base64")
    elements = der.split(content)
    if label == _TRUSTED and len(elements) == 2:
        _require_trust_for_tls(elements.pop())
    return [certificate for element in elements for certificate in _unpacked(element)]


def _require_trust_for_tls(settings: der.Element) -> None:
    """A bundle has no room for OpenSSL's trust settings, so it cannot take a certificate that they restrict."""
    for part in settings.children:
        rejects = part.tag == der.CONTEXT_0 and part.content
        other_purposes = (
            part.tag == der.SEQUENCE and part.content and not _SERVES_TLS & {child.raw for child in part.children}
        )
        if rejects or other_purposes:
            raise ValueError("its trust settings reject it, or limit it to other purposes than TLS servers. Remove it")


def _binary(data: bytes, line_breaks: int = 2) -> list[Certificate]:
    """An editor may have added a line break at the end."""
    try:
        elements = der.split(data)
    except ValueError as error:
        if data.endswith((b"\n", b"\r")) and line_breaks:
            return _binary(data[:-1], line_breaks - 1)
        raise UnreadablePem(f"it begins as DER, but {error}, or text follows") from None
    if any(element.tag != der.SEQUENCE for element in elements):  # by chance, text can read as whole elements
        raise UnreadablePem("it begins as DER, but text follows. Convert all of it to PEM")
    found = []
    for number, element in enumerate(elements, start=1):
        try:
            found += _unpacked(element)
        except ValueError as error:
            raise UnreadablePem(f"block {number} (DER): {error}") from None
    return found


def _unpacked(element: der.Element) -> list[Certificate]:
    parts = element.children if element.tag == der.SEQUENCE else []
    if parts and parts[0].tag == der.INTEGER:
        raise ValueError("it is a private key or a PKCS#12 store. Give only the certificates, as PEM, DER or PKCS#7")
    if len(parts) != 2 or parts[0].raw != _SIGNED_DATA:
        return [certificate_from(element.raw)]
    fields = [field for signed in parts[1].children for field in signed.children]
    inside = [certificate_from(child.raw) for field in fields if field.tag == der.CONTEXT_0 for child in field.children]
    if not inside:
        raise ValueError("it is PKCS#7 with no certificate in it")
    return inside


def _base64(text: str) -> bytes | None:
    compact = _SPACING.sub("", text).rstrip("=")
    try:
        return base64.b64decode(compact + "=" * (-len(compact) % 4), validate=True)
    except (binascii.Error, ValueError):
        return None
