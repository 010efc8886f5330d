"""Which certificates the API server keeps out of a ClusterTrustBundle. For one of them it refuses the whole object.

It takes only CAs, and reads them with Go's library. Where Go's releases differ, the strictest counts.
"""

import re
from ipaddress import ip_address

from hedgerow.certstore import der
from hedgerow.certstore.der import Element
from hedgerow.certstore.layout import CertificateLayout, moment_of
from hedgerow.certstore.shapes import Check, anything, count, fields, list_of, optional_fields, passes, require

_RSA, _EC, _DSA = "1.2.840.113549.1.1.1", "1.2.840.10045.2.1", "1.2.840.10040.4.1"
_KEYS_OF_32_BYTES = ("1.3.101.110", "1.3.101.112")
_CURVES = {
    "1.3.132.0.33": "SECP224R1",
    "1.2.840.10045.3.1.7": "SECP256R1",
    "1.3.132.0.34": "SECP384R1",
    "1.3.132.0.35": "SECP521R1",
}
_NEVER_CRITICAL = ("2.5.29.14", "2.5.29.35", "1.3.6.1.5.5.7.1.1")
_ZONE = rb"(Z|[-+](?!0000)\d{4})"
_TIMES = {
    der.UTC_TIME: re.compile(rb"\d{4}(\d\d)\d{4}(?:\d\d)?" + _ZONE),
    der.GENERALIZED_TIME: re.compile(rb"\d{6}(\d\d)\d{6}" + _ZONE),
}
_ANY = re.compile(b".*", re.DOTALL)
_STRINGS = {
    der.PRINTABLE_STRING: re.compile(rb"[-A-Za-z0-9 '()+,./:=?*&]*"),
    der.NUMERIC_STRING: re.compile(rb"[0-9 ]*"),
    der.IA5_STRING: re.compile(rb"[\x00-\x7f]*"),
    der.BMP_STRING: re.compile(rb"(?:(?!\xff[\xfe\xff]|\xfd[\xd0-\xef])..)*", re.DOTALL),
    **dict.fromkeys((der.UTF8_STRING, der.TELETEX_STRING), _ANY),
}
_DOMAIN = rb"[!-\-/-~]+(\.[!-\-/-~]+)*"
_ATOM = rb"[-\w!#$%&'*+/=?^`{|}~]+"
_MAILBOX = _ATOM + rb"(\." + _ATOM + rb")*@" + _DOMAIN
_REST_OF_URI = rb"([ -$&-~]|%[0-9A-Fa-f]{2})*"
_URI = re.compile(
    rb"([A-Za-z][-+.A-Za-z0-9]*:)?//([-\w.~:]*@)?([-\w*]+(\.[-\w*]+)*(:\d*)?|\[[0-9a-fA-F:]+\](:\d*)?)?([/?#]%b)?"
    rb"|(?!//)([A-Za-z][-+.A-Za-z0-9]*:(?!//)|(?![^/]*:))%b" % (_REST_OF_URI, _REST_OF_URI)
)


def why_kubernetes_refuses(layout: CertificateLayout, is_ca: bool) -> str:
    """Completes "it ...". Empty if the API server takes it."""
    extensions = layout.extensions or ()
    attributes = [one for name in (layout.issuer, layout.subject) for part in name for one in part]
    if not is_ca or layout.version != 3:
        return "is not marked as a CA"
    if layout.serial < 0:
        return "has a negative serial number"
    if layout.signed_with[0] != layout.signed_with[1]:
        return "names two signature algorithms"
    if len({extension.oid for extension in extensions}) < len(extensions):
        return "has an extension twice"
    if critical := [
        extension.oid for extension in extensions if extension.critical and extension.oid in _NEVER_CRITICAL
    ]:
        return f"marks the extension {critical[0]} as critical"
    if not all(one.tag in _STRINGS and _STRINGS[one.tag].fullmatch(one.content) for _, one, _ in attributes):
        return "has a name that does not fit its string type"
    identifiers = {layout.signed_with[0].oid, layout.key_algorithm.oid, *(attribute.oid for attribute in attributes)}
    identifiers.update(extension.oid for extension in extensions)
    if not all(map(_has_small_arcs, identifiers)):
        return "has an identifier that is too large for Go"
    if not passes(_require_key, layout):
        return "has a public key that Go cannot read"
    is_der = layout.spelling is der.Spelling.DER and all(passes(_bits, string) for string in layout.bit_strings)
    if not (is_der and all(map(_is_plain_time, layout.validity))):
        return "is not encoded as DER"
    for extension in extensions:
        if extension.oid in _EXTENSIONS and not passes(_require_extension, extension.oid, extension.value):
            return f"has an extension, {extension.oid}, that Go cannot read"
    return ""


def _is_plain_time(time: Element) -> bool:
    """With no fraction of a second, and on a day that its month has."""
    found = _TIMES[time.tag].fullmatch(time.content)
    local = time._replace(content=time.content[: found.start(2)] + b"Z") if found else time
    return found is not None and moment_of(local).day == int(found[1])


def _has_small_arcs(oid: str) -> bool:
    return len(oid) < 14 or all(int(arc) < (1 << 31) - 80 for arc in oid.split("."))


def _identifier(element: Element) -> None:
    require(_has_small_arcs(der.dotted(element)))


def _bits(element: Element) -> None:
    """Its unused bits are zero."""
    value, unused = der.bits(element), element.content[0]
    require(not value[-1] & ((1 << unused) - 1) if value else not unused)


def _positive(element: Element) -> None:
    require(der.number(element) > 0)


def _require_key(layout: CertificateLayout) -> None:
    (oid, parameters), key = layout.key_algorithm, layout.key
    require(not layout.has_partial_key)
    if oid == _RSA:
        require(parameters and parameters.tag == der.NULL and der.spelling_of(key) is der.Spelling.DER)
        fields(_positive, lambda exponent: require(0 < der.number(exponent) < 1 << 63))(der.only(key, der.SEQUENCE))
    elif oid == _EC:
        curve = _CURVES.get(der.dotted(parameters)) if parameters else None
        require(curve and key[:1] == b"\x04" and _point_on(curve, key))
    elif oid == _DSA:
        _positive(der.only(key, der.INTEGER))
        require(parameters and der.spelling_of(key) is der.Spelling.DER and fields(*[_positive] * 3)(parameters))
    elif oid in _KEYS_OF_32_BYTES:
        require(len(key) == 32 and parameters is None)


def _require_extension(oid: str, value: bytes) -> None:
    element, *_ = der.split(value)
    require(der.spelling_of(value) is der.Spelling.DER and (oid != "2.5.29.30" or element.raw == value))
    _EXTENSIONS[oid](element)


def _name(name: Element) -> None:
    if name.tag in (0x81, 0x82):  # rfc822Name, dNSName
        require(name.content.isascii())
    elif name.tag == 0x86:  # uniformResourceIdentifier
        require(_URI.fullmatch(name.content))
    elif name.tag == 0x87:  # iPAddress
        require(len(name.content) in (4, 16))


def _subtree(element: Element) -> None:
    name, *_ = element.parts(der.SEQUENCE)
    value = name.content
    if name.tag == 0x87:
        host_bits = int.from_bytes(bytes(~byte & 0xFF for byte in value[len(value) // 2 :]))
        require(len(value) in (8, 32) and not host_bits & (host_bits + 1))
    elif name.tag == 0x81 and b"@" in value:
        require(re.fullmatch(_MAILBOX, value))
    elif name.tag in (0x81, 0x82, 0x86):
        require(re.fullmatch(rb"(\.?" + _DOMAIN + rb")?", value))
        require(name.tag != 0x86 or not passes(ip_address, value.decode()))


def _name_constraints(element: Element) -> None:
    optional_fields({tag: list_of(_subtree, tag, 0) for tag in (0xA0, 0xA1)})(element)
    require(any(child.content for child in element.children))


def _distribution_point(element: Element) -> None:
    for place in element.parts(der.SEQUENCE)[:1]:
        if place.tag == 0xA0:  # a full name; Go knows no relative one
            list_of(anything, 0xA0, 0)(der.only(place.content, 0xA0))


def _policies(element: Element) -> None:
    identifiers = [
        der.dotted(first) for first, *_ in (part.parts(der.SEQUENCE) for part in element.parts(der.SEQUENCE))
    ]
    require(len(set(identifiers)) == len(identifiers))


_EXTENSIONS: dict[str, Check] = {  # those that Go reads, critical or not
    "2.5.29.14": lambda element: require(element.tag == der.OCTETS),  # subject key identifier
    "2.5.29.15": _bits,  # key usage
    "2.5.29.17": list_of(_name, least=0),  # subject alternative name
    "2.5.29.19": optional_fields({der.BOOLEAN: der.truth, der.INTEGER: count}),  # basic constraints
    "2.5.29.30": _name_constraints,
    "2.5.29.31": list_of(_distribution_point, least=0),
    "2.5.29.32": _policies,
    "2.5.29.33": list_of(fields(der.dotted, der.dotted), least=0),  # policy mappings
    "2.5.29.35": list_of(anything, least=0),  # authority key identifier
    "2.5.29.36": optional_fields({0x80: count, 0x81: count}),  # policy constraints
    "2.5.29.37": list_of(_identifier, least=0),  # extended key usage
    "2.5.29.54": lambda element: count(der.only(element.raw, der.INTEGER)),  # inhibit any policy
    "1.3.6.1.5.5.7.1.1": list_of(fields(_identifier, anything), least=0),  # authority information access
}


def _point_on(curve: str, key: bytes) -> object:
    """Raises ValueError if the key is no point of the curve."""
    from cryptography.hazmat.primitives.asymmetric import ec  # slow to import

    return ec.EllipticCurvePublicKey.from_encoded_point(getattr(ec, curve)(), key)
