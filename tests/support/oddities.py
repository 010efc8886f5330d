"""CA certificates that depart from the standards, one way each. No loader checks their signatures, which are wrong."""

import random
from contextlib import suppress

from hedgerow.certstore import der
from hedgerow.certstore.der import integer, oid, sequence, tagged
from tests.support import certificates

_SIGNED, _ALGORITHM, _SIGNATURE = der.split(certificates.der(certificates.fixed_authority("plain")))[0].children
_POINT = _SIGNED.children[6].children[1].content[1:]
TRUE, FALSE, NULL = tagged(der.BOOLEAN, b"\xff"), tagged(der.BOOLEAN, b"\0"), tagged(der.NULL)
EC, P256, RSA = oid("1.2.840.10045.2.1"), oid("1.2.840.10045.3.1.7"), oid("1.2.840.113549.1.1.1")


def name(text=b"odd", tag=der.UTF8_STRING, attribute="2.5.4.3"):
    return sequence(tagged(der.SET, sequence(oid(attribute), tagged(tag, text))))


def extension(identifier, value, flag=TRUE):
    return sequence(oid(identifier), flag, tagged(der.OCTETS, value))


def key(*algorithm, value=_POINT):
    return sequence(sequence(*algorithm), tagged(der.BIT_STRING, b"\0" + value))


def rsa_key(bits, exponent=65537, parameters=NULL):
    return key(RSA, parameters, value=sequence(integer((1 << bits) - 1), integer(exponent)))


def until(time, tag=der.UTC_TIME):
    return sequence(tagged(der.UTC_TIME, b"200101000000Z"), tagged(tag, time))


def version(number):
    return tagged(der.CONTEXT_0, integer(number - 1))


IS_CA = extension("2.5.29.19", sequence(TRUE))


def ca(*more, outer=_ALGORITHM.raw, **changed):
    """With `more` extensions, and other values for some fields."""
    fields = {
        "version": version(3),
        "serial": integer(7),
        "algorithm": _ALGORITHM.raw,
        "issuer": name(),
        "validity": until(b"491231235959Z"),
        "subject": name(),
        "key": key(EC, P256),
        "ids": b"",
        "extensions": tagged(0xA3, sequence(IS_CA, *more)),
    }
    return sequence(sequence(*(fields | changed).values()), outer, _SIGNATURE.raw)


def alternative_name(tag, value, flag=TRUE):
    return extension("2.5.29.17", sequence(tagged(tag, value)), flag)


def permitted(tag, value):
    return extension("2.5.29.30", sequence(tagged(0xA0, sequence(tagged(tag, value)))))


_URL = tagged(0x86, b"http://ca.example.com/a%20b.crl")
_ANY_POLICY = oid("2.5.29.32.0")
_QUALIFIER = sequence(oid("1.3.6.1.5.5.7.2.1"), tagged(der.IA5_STRING, b"http://example.com"))

_PSS, _SHA256 = oid("1.2.840.113549.1.1.10"), oid("2.16.840.1.101.3.4.2.1")


def signed_by_pss(digest):
    mask = sequence(oid("1.2.840.113549.1.1.8"), sequence(digest, NULL))
    parameters = sequence(tagged(0xA0, sequence(digest, NULL)), tagged(0xA1, mask), tagged(0xA2, integer(32)))
    return ca(algorithm=sequence(_PSS, parameters), outer=sequence(_PSS, parameters))


LOADED_BY_ALL = {
    "nothing": ca(),
    "a PSS signature": signed_by_pss(_SHA256),
    "a path length of -1": ca(extensions=tagged(0xA3, sequence(extension("2.5.29.19", sequence(TRUE, b"\2\1\xff"))))),
    "a URI with a user and a query": ca(alternative_name(0x86, b"https://me@a_b.example.com:1?q#f")),
    "a critical domain with an empty label": ca(permitted(0x82, b"a..example.com")),
    "an address mask with a hole": ca(permitted(0x87, bytes([10, 0, 0, 0, 255, 0, 255, 0]))),
    "critical: FALSE": ca(extension("2.5.29.15", tagged(der.BIT_STRING, b"\1\6"), FALSE)),
    "critical as 1": ca(extension("2.5.29.15", tagged(der.BIT_STRING, b"\1\6"), tagged(der.BOOLEAN, b"\1"))),
    "& in a PrintableString": ca(subject=name(b"AT&T", der.PRINTABLE_STRING)),
    "_ and @ in a PrintableString": ca(issuer=name(b"a_b@c", der.PRINTABLE_STRING)),
    "Latin-1 in a TeletexString": ca(subject=name(b"M\xfcller", der.TELETEX_STRING)),
    "UTF-8 in an IA5String": ca(subject=name("Müller".encode(), der.IA5_STRING)),
    "a BMPString": ca(subject=name("根".encode("utf-16-be"), der.BMP_STRING)),
    "a UniversalString": ca(subject=name("🌳".encode("utf-32-be"), der.UNIVERSAL_STRING)),
    "a name in pieces": ca(subject=name(tagged(12, b"o") + tagged(12, b"dd"), 0x20 | der.UTF8_STRING)),
    "an extension in pieces": ca(sequence(oid("2.5.29.15"), TRUE, tagged(0x24, b"\4\2\3\2", b"\4\2\1\6"))),
    "NUL in a name": ca(subject=name(b"a\0b")),
    "a very long name": ca(subject=name(b"a" * 70_000)),
    "a country of three letters": ca(subject=name(b"USA", der.PRINTABLE_STRING, "2.5.4.6")),
    "an unsorted name": ca(
        subject=sequence(tagged(der.SET, *(sequence(oid("2.5.4.3"), tagged(12, each)) for each in (b"b", b"a"))))
    ),
    "a negative serial": ca(serial=tagged(der.INTEGER, b"\xfb")),
    "a serial of 40 bytes": ca(serial=integer(1 << 315)),
    "version 1": ca(version=b"", extensions=b""),
    "version 1, spelt out": ca(version=version(1), extensions=b""),
    "version 2": ca(version=version(2), ids=tagged(0x81, b"\0a"), extensions=b""),
    "no seconds": ca(validity=until(b"4912312359Z")),
    "a time zone": ca(validity=until(b"491231235959+0100")),
    "a fraction of a second": ca(validity=until(b"20991231235959.5Z", der.GENERALIZED_TIME)),
    "no end": ca(validity=until(b"99991231235959Z", der.GENERALIZED_TIME)),
    "a padded length": ca(serial=b"\x02\x81\x01\x07"),
    "NULL in one signature algorithm": ca(outer=sequence(_ALGORITHM.content, NULL)),
    "a Brainpool key": ca(key=key(EC, oid("1.3.36.3.3.2.8.1.1.7"))),
    "an RSA key": ca(key=rsa_key(2048)),
    "an RSA key without NULL": ca(key=rsa_key(2048, parameters=b"")),
    "an Ed25519 key": ca(key=key(oid("1.3.101.112"), value=bytes(32))),
    "a key of an unknown kind": ca(key=key(oid("1.2.3.4"))),
    "an unknown critical extension": ca(extension("1.2.3.4", b"junk")),
    "an unreadable extension": ca(extension("2.5.29.32", b"junk", b"")),
    "a critical key identifier": ca(extension("2.5.29.14", tagged(der.OCTETS, b"id"))),
    "a URI without a scheme": ca(alternative_name(0x86, b"example.com", b"")),
    "only an alternative name": ca(alternative_name(0x86, b"spiffe://example.com"), subject=sequence()),
    "name constraints": ca(permitted(0x82, b".example.com")),
    "a URI constraint": ca(permitted(0x86, b".example.com")),
    "an address constraint": ca(permitted(0x87, bytes([10, 0, 0, 0, 255, 0, 0, 0]))),
    "a directory constraint": ca(permitted(0xA4, name())),
    "a mail constraint": ca(permitted(0x81, b"example.com")),
    "all else critical": ca(
        extension("2.5.29.31", sequence(sequence(tagged(0xA0, tagged(0xA0, _URL))))),
        extension("2.5.29.32", sequence(sequence(_ANY_POLICY, sequence(_QUALIFIER)))),
        extension("2.5.29.33", sequence(sequence(oid("1.2.3"), oid("1.2.4")))),
        extension("2.5.29.35", sequence(tagged(0x80, b"id"))),
        extension("2.5.29.36", sequence(tagged(0x80, b"\0"))),
        extension("2.5.29.37", sequence(oid("1.3.6.1.5.5.7.3.1"))),
        extension("2.5.29.54", integer(0)),
        extension("1.3.6.1.5.5.7.1.1", sequence(sequence(oid("1.3.6.1.5.5.7.48.2"), _URL))),
    ),
}
REFUSED_BY_JAVA = {
    "an empty issuer": ca(issuer=sequence()),
    "an empty subject": ca(subject=sequence()),
    "extensions in version 1": ca(version=b""),
    "version 4": ca(version=version(4)),
    "two signature algorithms": ca(outer=sequence(oid("1.2.840.10045.4.3.3"))),
    "an extension twice": ca(*[extension("2.5.29.15", tagged(der.BIT_STRING, b"\1\6"))] * 2),
    "an unreadable critical extension": ca(extension("2.5.29.32", b"junk")),
    "a long tag in its basic constraints": ca(extensions=tagged(0xA3, sequence(extension("2.5.29.19", b"0\3?\1\xff")))),
    "a critical URI without a scheme": ca(alternative_name(0x86, b"example.com")),
    "a critical address of five bytes": ca(alternative_name(0x87, bytes(5))),
    "a URI constraint with a scheme": ca(permitted(0x86, b"https://example.com")),
    "an empty mail constraint": ca(permitted(0x81, b"")),
    "an SM2 key": ca(key=key(EC, oid("1.2.156.10197.1.301"))),
    "a curve that is spelt out": ca(key=key(EC, sequence(integer(1)))),
    "a compressed point": ca(key=key(EC, P256, value=b"\2" + _POINT[1:33])),
    "a PSS signature with an unknown digest": signed_by_pss(oid("1.2.3")),
    "a tiny RSA key": ca(key=rsa_key(384)),
    "a huge RSA key": ca(key=rsa_key(16392)),
    "an RSA exponent of 1": ca(key=rsa_key(2048, 1)),
    "a short Ed25519 key": ca(key=key(oid("1.3.101.112"), value=bytes(31))),
}
REFUSED_BY_OPENSSL = {
    "a padded serial": ca(serial=tagged(der.INTEGER, b"\0\7")),
    "Latin-1 in a UTF8String": ca(subject=name(b"M\xfcller")),
    "half a BMPString": ca(issuer=name(b"abc", der.BMP_STRING)),
    "a VisibleString": ca(subject=name(b"odd", 0x1A)),
    "a padded length of zero, last in its sequence": ca(key=rsa_key(2048, parameters=b"\5\x81\0")),
    "an unknown field": ca(ids=integer(1)),
}


def pem_of(*raws):
    return "".join(certificates.block("CERTIFICATE", raw).decode() for raw in raws)


def mutants(count):
    """Certificates of LOADED_BY_ALL, each with one part changed, dropped or doubled. The same in every run."""
    chance = random.Random(0)
    originals = [der.split(each)[0] for each in LOADED_BY_ALL.values() if len(each) < 2000]

    def changed(element):
        parts = []
        if element.tag & 0x20 or element.tag == der.OCTETS:
            with suppress(ValueError):
                parts = element.children
        if parts and chance.random() < 0.95:
            (chosen,) = chance.choices(range(len(parts)), [len(part.raw) for part in parts])
            return tagged(element.tag, *(changed(each) if at == chosen else each.raw for at, each in enumerate(parts)))
        content, at = element.content, chance.randrange(len(element.content) or 1)
        other_byte = tagged(element.tag, content[:at], chance.randbytes(chance.randrange(2)), content[at + 1 :])
        other_tag = tagged(chance.choice([*range(1, 0x1F), 0x30, 0x31, *range(0x80, 0x89), 0xA0]), content)
        return chance.choice([b"", element.raw * 2, tagged(element.tag), other_tag, other_byte, other_byte])

    signed = (changed(chance.choice(originals).children[0]) for _ in range(count))
    return [sequence(each, _ALGORITHM.raw, _SIGNATURE.raw) for each in dict.fromkeys(signed)]
