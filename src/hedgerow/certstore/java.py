"""Which certificates Java cannot load. One of them in a key store makes Java refuse the whole store."""

import re

from hedgerow.certstore import der
from hedgerow.certstore.der import Element
from hedgerow.certstore.java_algorithms import require_key, require_parameters, without_null
from hedgerow.certstore.layout import CertificateLayout
from hedgerow.certstore.names import name_from
from hedgerow.certstore.shapes import Check, anything, count, fields, flags, list_of, optional_fields, passes, require

_INT = (1 << 31) - 1
_ALTERNATIVE_NAME = "2.5.29.17"
_HOST = r"[A-Za-z0-9][-A-Za-z0-9]{0,62}(\.[A-Za-z0-9][-A-Za-z0-9]{0,62})*"
_URI_TEXT = r"([-\w.!~*'();/?:@&=+$,]|%[0-9A-Fa-f]{2})"
_AUTHORITY = r"([-\w.~:]*@)?[-\w]{1,63}(\.[-\w]{1,63})*(:\d*)?"
_URI = re.compile(
    rf"[A-Za-z][-+.A-Za-z0-9]*:(//{_AUTHORITY}([/?]{_URI_TEXT}*)?|///{_URI_TEXT}*|(?!//){_URI_TEXT}+)"
    rf"(#{_URI_TEXT}*)?",
    re.ASCII,
)


def why_java_refuses(layout: CertificateLayout) -> str:
    """Completes "it ...". Empty if Java loads it."""
    extensions = layout.extensions or ()
    if layout.spelling is der.Spelling.INDEFINITE:  # Java reads some such certificates, and misreads others
        return "has a part of indefinite length"
    if not any(layout.issuer):
        return "has an empty issuer name"
    if not any(layout.subject) and not any(
        extension.oid == _ALTERNATIVE_NAME and extension.critical for extension in extensions
    ):
        return "has an empty subject name"
    versions = (3,) if layout.extensions is not None else (2, 3) if layout.has_unique_ids else range(-_INT, _INT)
    if layout.version not in versions:
        return "has a version that does not fit its fields"
    if len({without_null(algorithm) for algorithm in layout.signed_with}) > 1:
        return "names two signature algorithms"
    if not passes(require_parameters, layout.signed_with[0]):
        return "has a signature algorithm that Java cannot read"
    if len({extension.oid for extension in extensions}) < len(extensions):
        return "has an extension twice"
    if layout.has_partial_key or not passes(require_key, layout.key_algorithm, layout.key):
        return "has a public key that Java cannot read"
    for extension in extensions:  # Java passes over an unreadable extension unless it is critical
        if (
            extension.critical
            and extension.oid in _EXTENSIONS
            and not passes(_require_extension, extension.oid, extension.value)
        ):
            return f"has a critical extension, {extension.oid}, that Java cannot read"
    return ""


def _require_extension(oid: str, value: bytes) -> None:
    (element,) = der.split(value)
    require(der.spelling_of(value) is not der.Spelling.INDEFINITE)
    _EXTENSIONS[oid](element)


def _general_name(name: Element, *, is_constraint: bool = False) -> None:
    text = name.content.decode("latin-1")
    if name.tag == 0xA0:  # otherName
        identifier, value = name.children
        require(der.dotted(identifier) and value.tag == der.CONTEXT_0)
    elif name.tag == 0x81:  # rfc822Name
        require(text and not text.endswith(("@", "@.")) and text != ".")
    elif name.tag == 0xA4:  # directoryName
        name_from(der.only(name.content, der.SEQUENCE))
    elif name.tag == 0x86:  # uniformResourceIdentifier
        require(re.fullmatch(rf"\.?{_HOST}", text) if is_constraint else _URI.fullmatch(text))
    elif name.tag == 0x87:  # iPAddress, with or without a mask
        require(len(name.content) in (4, 8, 16, 32))
    elif name.tag == 0x88:  # registeredID
        der.dotted(name._replace(tag=der.OID))
    else:
        require(name.tag == 0x82)  # dNSName


def _basic_constraints(element: Element) -> None:
    """Unless it begins with the flag, Java reads no further. It takes a path length below zero."""
    parts = element.parts(der.SEQUENCE)
    if parts and parts[0].tag == der.BOOLEAN:
        der.truth(parts[0])
        require(all(abs(der.number(part)) <= _INT for part in parts[1:2]))


def _subtree(element: Element) -> None:
    name, *bounds = element.parts(der.SEQUENCE)
    _general_name(name, is_constraint=True)
    optional_fields({0x80: count, 0x81: count})(element._replace(content=b"".join(bound.raw for bound in bounds)))


def _policy(element: Element) -> None:
    qualifiers = [list_of(fields(der.dotted, anything))] if len(element.children) > 1 else []
    fields(der.dotted, *qualifiers)(element)


def _distribution_point(element: Element) -> None:
    def full_name(place: Element) -> None:
        list_of(_general_name, 0xA0)(der.only(place.content, 0xA0))

    optional_fields({0xA0: full_name, 0x81: lambda field: flags(field, 0x81), 0xA2: list_of(_general_name, 0xA2)})(
        element
    )
    require(any(child.tag != 0x81 for child in element.children))


def _refused(element: Element) -> None:
    raise ValueError


_EXTENSIONS: dict[str, Check] = {  # those that Java reads
    "2.5.29.14": lambda element: require(element.tag == der.OCTETS),  # subject key identifier
    "2.5.29.15": flags,  # key usage
    "2.5.29.17": list_of(_general_name),  # subject alternative name
    "2.5.29.18": list_of(_general_name),  # issuer alternative name
    "2.5.29.19": _basic_constraints,
    "2.5.29.30": optional_fields({tag: list_of(_subtree, tag, 0) for tag in (0xA0, 0xA1)}),  # name constraints
    "2.5.29.31": list_of(_distribution_point, least=0),
    "2.5.29.32": list_of(_policy, least=0),
    "2.5.29.33": list_of(fields(der.dotted, der.dotted), least=0),  # policy mappings
    "2.5.29.35": optional_fields(  # authority key identifier
        {0x80: anything, 0xA1: list_of(_general_name, 0xA1), 0x82: lambda field: der.number(field, 0x82)}
    ),
    "2.5.29.36": optional_fields({0x80: count, 0x81: count}),  # policy constraints
    "2.5.29.37": list_of(der.dotted, least=0),  # extended key usage
    "2.5.29.46": list_of(_distribution_point, least=0),
    "2.5.29.54": lambda element: count(der.only(element.raw, der.INTEGER)),  # inhibit any policy
    "1.3.6.1.5.5.7.1.1": list_of(fields(der.dotted, _general_name), least=0),  # authority information access
    "1.3.6.1.5.5.7.1.11": list_of(fields(der.dotted, _general_name), least=0),  # subject information access
    "2.16.840.1.113730.1.1": flags,  # Netscape certificate type
    # These belong in a CRL, or must not be critical.
    **{f"2.5.29.{arc}": _refused for arc in (16, 20, 21, 24, 27, 28, 29)},
}
