"""The public keys and algorithm parameters that Java reads. It keeps those that it does not know as plain bytes.

Each check raises ValueError if Java 17 or Java 25 would refuse the certificate.
"""

from hedgerow.certstore import der
from hedgerow.certstore.der import Element
from hedgerow.certstore.layout import Algorithm, algorithm_from
from hedgerow.certstore.shapes import count, optional_fields, require

_PSS, _MGF1, _EC = "1.2.840.113549.1.1.10", "1.2.840.113549.1.1.8", "1.2.840.10045.2.1"
_RSA = ("1.2.840.113549.1.1.1", "1.2.840.113549.1.1", "2.5.8.1.1", _PSS)
_DSA = ("1.2.840.10040.4.1", "1.3.14.3.2.12")
_DIFFIE_HELLMAN = ("1.2.840.113549.1.3.1", "1.2.840.10046.2.1")
_LMS = "1.2.840.113549.1.9.16.3.17"
_LATTICES = {f"2.16.840.1.101.3.4.{end}" for end in ("3.17", "3.18", "3.19", "4.1", "4.2", "4.3")}  # ML-DSA, ML-KEM
_KEY_BYTES = {"1.3.101.110": 32, "1.3.101.111": 56, "1.3.101.112": 32, "1.3.101.113": 57}
_DIGESTS = {  # SHA-1, SHA-2 and SHA-3
    Algorithm(oid, None) for oid in ("1.3.14.3.2.26", *(f"2.16.840.1.101.3.4.2.{arc}" for arc in range(1, 11)))
}
_CIPHERS = {  # Java reads their parameters too, though none of them belongs in a certificate
    *(f"1.2.840.113549.1.{end}" for end in ("1.7", "5.3", "5.13", "9.16.3.18")),
    *(f"1.2.840.113549.1.12.1.{arc}" for arc in (1, 2, 3, 5, 6)),
    *("2.16.840.1.101.3.4.1", "1.3.14.3.2.17", "1.3.6.1.4.1.3029.1.1.2"),
}
_CURVES = {  # by the start of their identifiers: the last arc, and the bytes of a coordinate
    "1.2.840.10045.3.0": {5: 24, 6: 24, 7: 24, 11: 30, 12: 30, 13: 30, 18: 45, 20: 54},
    "1.2.840.10045.3.1": {1: 24, 2: 24, 3: 24, 4: 30, 5: 30, 6: 30, 7: 32},
    "1.3.132.0": {1: 21, 2: 21, 3: 30, 4: 15, 5: 15, 6: 14, 7: 14, 8: 20, 9: 20, 10: 32, 15: 21, 16: 36,
                  17: 36, 22: 17, 23: 17, 24: 25, 25: 25, 26: 30, 27: 30, 28: 16, 29: 16, 30: 20, 31: 24, 32: 28,
                  33: 28, 34: 48, 35: 66, 36: 52, 37: 52, 38: 72, 39: 72},
    "1.3.36.3.3.2.8.1.1": {1: 20, 3: 24, 5: 28, 7: 32, 9: 40, 11: 48, 13: 64},
}  # fmt: skip
_CURVE_BYTES = {f"{start}.{arc}": size for start, arcs in _CURVES.items() for arc, size in arcs.items()}


def without_null(algorithm: Algorithm) -> Algorithm:
    is_null = algorithm.parameters is not None and algorithm.parameters.tag == der.NULL
    return algorithm._replace(parameters=None) if is_null else algorithm


def require_parameters(algorithm: Algorithm) -> None:
    oid, parameters = without_null(algorithm)
    if parameters is None:
        return
    require(oid not in _CIPHERS)
    if oid == _PSS:
        _pss(parameters)
    elif oid == _EC:
        require(der.dotted(parameters) in _CURVE_BYTES)
    elif oid in (*_DSA, *_DIFFIE_HELLMAN):
        numbers = _integers(parameters)
        require(len(numbers) == 3 or (oid in _DIFFIE_HELLMAN and len(numbers) == 2))
        require(oid in _DSA or all(len(number.content) <= 4 for number in numbers[2:]))


def require_key(algorithm: Algorithm, key: bytes) -> None:
    require_parameters(algorithm)
    oid, parameters = without_null(algorithm)
    if oid in _RSA:
        modulus, exponent = (int.from_bytes(integer.content) for integer in _integers(der.only(key, der.SEQUENCE)))
        require(der.spelling_of(key) is not der.Spelling.INDEFINITE)
        require(505 <= modulus.bit_length() <= 16384 and 3 <= exponent < modulus)
        require(modulus.bit_length() <= 3072 or exponent.bit_length() <= 64)
        require(parameters is None or oid == _PSS)
    elif oid == _EC:
        require(parameters and key[:1] == b"\x04" and (len(key) - 1) // 2 == _CURVE_BYTES[der.dotted(parameters)])
    elif oid in (*_DSA, *_DIFFIE_HELLMAN):
        der.number(der.only(key, der.INTEGER))
        require(parameters or oid in _DSA)
    elif oid in _KEY_BYTES:
        require(len(key) == _KEY_BYTES[oid] and algorithm.parameters is None)
    elif oid in _LATTICES:
        require(algorithm.parameters is None)
    elif oid == _LMS:  # with SHA-256 in full, in both its trees and its one-time signatures
        tree, one_time = int.from_bytes(key[4:8]), int.from_bytes(key[8:12])
        require(len(key) == 60 and 5 <= tree <= 9 and 1 <= one_time <= 4)


def _integers(sequence: Element) -> list[Element]:
    parts = sequence.parts(der.SEQUENCE)
    require(all(part.tag == der.INTEGER and part.content for part in parts))
    return parts


def _pss(parameters: Element) -> None:
    def digest(field: Element) -> None:
        require(without_null(algorithm_from(der.only(field.content, der.SEQUENCE))) in _DIGESTS)

    def mask(field: Element) -> None:
        oid, inner = algorithm_from(der.only(field.content, der.SEQUENCE))
        require(oid == _MGF1 and inner and without_null(algorithm_from(inner)) in _DIGESTS)

    def salt_length(field: Element) -> None:
        count(der.only(field.content, der.INTEGER))

    def trailer(field: Element) -> None:
        require(field.content == der.integer(1))

    optional_fields({0xA0: digest, 0xA1: mask, 0xA2: salt_length, 0xA3: trailer})(parameters)
