"""PEM, JKS and PKCS#12. Equal input gives equal bytes, or every restart would rewrite every target."""

import base64
import hashlib
import hmac
import struct
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import starmap

from hedgerow.certstore import Profile
from hedgerow.certstore.certificate import Certificate
from hedgerow.certstore.der import BMP_STRING, CONTEXT_0, NULL, OCTETS, SET, integer, oid, sequence, tagged

_ITERATIONS = 2048
_DATA, _ENCRYPTED_DATA = oid("1.2.840.113549.1.7.1"), oid("1.2.840.113549.1.7.6")
_DIGESTS = {"sha1": oid("1.3.14.3.2.26"), "sha256": oid("2.16.840.1.101.3.4.2.1")}
_TRUSTED_BY_JAVA = sequence(oid("2.16.840.1.113894.746875.1.1"), tagged(SET, oid("2.5.29.37.0")))
_KEY, _IV, _MAC = 1, 2, 3  # what RFC 7292's key derivation is asked for


class _Encoded:
    """The parts that do not depend on a password, which are most of the work."""

    def __init__(self, certificates: Sequence[Certificate]) -> None:
        self._certificates = certificates

    @cached_property
    def pem(self) -> str:
        return pem(self._certificates)

    @cached_property
    def _by_alias(self) -> dict[str, Certificate]:
        """Those that Java loads. Of two entries with one alias it would keep only the last."""
        entries: dict[str, tuple[str, Certificate]] = {}
        for fit in (certificate for certificate in self._certificates if not certificate.unfit_for_java):
            alias = _alias(fit) if _alias(fit).lower() not in entries else fit.sha256
            entries[alias.lower()] = alias, fit
        return dict(entries.values())

    @cached_property
    def jks_entries(self) -> bytes:
        def text(value: str) -> bytes:
            return struct.pack(">H", len(value.encode())) + value.encode()

        parts = [struct.pack(">III", 0xFEEDFEED, 2, len(self._by_alias))]
        for alias, certificate in self._by_alias.items():
            created = struct.pack(">q", int(certificate.not_before.timestamp()) * 1000)
            parts += [struct.pack(">I", 2), text(alias.lower()), created, text("X.509")]
            parts += [struct.pack(">I", len(certificate.der)), certificate.der]
        return b"".join(parts)

    @cached_property
    def bags(self) -> bytes:
        return sequence(*starmap(_bag, self._by_alias.items()))


encoded = lru_cache(maxsize=4)(_Encoded)


def pem(certificates: Sequence[Certificate]) -> str:
    lines = []
    for certificate in certificates:
        text = base64.b64encode(certificate.der).decode()
        body = (text[start : start + 64] for start in range(0, len(text), 64))
        lines += ["-----BEGIN CERTIFICATE-----", *body, "-----END CERTIFICATE-----"]
    return "".join(f"{line}\n" for line in lines)


def _alias(certificate: Certificate) -> str:
    """As in trust-manager. Java's string formats differ from the standard ones beyond U+FFFF."""
    subject = "".join(letter if letter <= "\uffff" else "?" for letter in certificate.subject)
    return f"{certificate.sha256[:8]}|" + subject


def jks(certificates: Sequence[Certificate], password: str) -> bytes:
    body = encoded(tuple(certificates)).jks_entries
    return body + hashlib.sha1(password.encode("utf-16-be") + b"Mighty Aphrodite" + body).digest()


def pkcs12(certificates: Sequence[Certificate], password: str, profile: Profile) -> bytes:
    bags = encoded(tuple(certificates)).bags
    if not password:
        return sequence(integer(3), _plain(sequence(_plain(bags))))
    # Salts come from the content. That is safe for what is public anyway, under a password in plain sight.
    seed = hashlib.sha512(bags).digest()
    algorithm, encrypted = _encrypt(bags, password, profile, seed)
    sealed = sequence(integer(0), sequence(_DATA, algorithm, tagged(0x80, encrypted)))
    safe = sequence(sequence(_ENCRYPTED_DATA, tagged(CONTEXT_0, sealed)))
    digest, salt = "sha256" if profile == "Modern2023" else "sha1", seed[48:]
    mac = hmac.digest(_derive(digest, password, salt, _MAC, hashlib.new(digest).digest_size), safe, digest)
    proof = sequence(sequence(_DIGESTS[digest], tagged(NULL)), tagged(OCTETS, mac))
    return sequence(integer(3), _plain(safe), sequence(proof, tagged(OCTETS, salt), integer(_ITERATIONS)))


def _plain(content: bytes) -> bytes:
    return sequence(_DATA, tagged(CONTEXT_0, tagged(OCTETS, content)))


def _bag(alias: str, certificate: Certificate) -> bytes:
    value = sequence(oid("1.2.840.113549.1.9.22.1"), tagged(CONTEXT_0, tagged(OCTETS, certificate.der)))
    name = sequence(oid("1.2.840.113549.1.9.20"), tagged(SET, tagged(BMP_STRING, alias.encode("utf-16-be"))))
    attributes = tagged(SET, *sorted([name, _TRUSTED_BY_JAVA]))
    return sequence(oid("1.2.840.113549.1.12.10.1.3"), tagged(CONTEXT_0, value), attributes)


def _encrypt(plain: bytes, password: str, profile: Profile, seed: bytes) -> tuple[bytes, bytes]:
    """The algorithm identifier, and the cipher text."""
    # cryptography has no 40-bit RC2. The import is here because only an encrypted store needs it.
    from Cryptodome.Cipher import AES, ARC2, DES3
    from Cryptodome.Util.Padding import pad

    if profile == "Modern2023":
        salt, iv = seed[:16], seed[16:32]
        key = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _ITERATIONS)
        function = sequence(oid("1.2.840.113549.2.9"), tagged(NULL))
        derivation = sequence(
            oid("1.2.840.113549.1.5.12"), sequence(tagged(OCTETS, salt), integer(_ITERATIONS), function)
        )
        scheme = sequence(oid("2.16.840.1.101.3.4.1.42"), tagged(OCTETS, iv))
        algorithm = sequence(oid("1.2.840.113549.1.5.13"), sequence(derivation, scheme))
        return algorithm, AES.new(key, AES.MODE_CBC, iv).encrypt(pad(plain, 16))
    salt = seed[:8]
    iv, parameters = _derive("sha1", password, salt, _IV, 8), sequence(tagged(OCTETS, salt), integer(_ITERATIONS))
    if profile == "LegacyDES":
        cipher = DES3.new(_derive("sha1", password, salt, _KEY, 24), DES3.MODE_CBC, iv)
    else:
        cipher = ARC2.new(_derive("sha1", password, salt, _KEY, 5), ARC2.MODE_CBC, iv, effective_keylen=40)  # type: ignore[call-arg]
    identifier = oid(f"1.2.840.113549.1.12.1.{3 if profile == 'LegacyDES' else 6}")
    return sequence(identifier, parameters), cipher.encrypt(pad(plain, 8))


def _derive(digest: str, password: str, salt: bytes, purpose: int, length: int) -> bytes:
    """RFC 7292, appendix B.2. Both digests work on blocks of 64 bytes."""

    def blocks(data: bytes) -> list[int]:
        filled = (data * 64)[: -(-len(data) // 64) * 64]
        return [int.from_bytes(filled[start : start + 64]) for start in range(0, len(filled), 64)]

    state, output = blocks(salt) + blocks(password.encode("utf-16-be") + b"\0\0"), b""
    while len(output) < length:
        hashed = bytes([purpose]) * 64 + b"".join(block.to_bytes(64) for block in state)
        for _ in range(_ITERATIONS):
            hashed = hashlib.new(digest, hashed).digest()
        output += hashed
        state = [(block + blocks(hashed)[0] + 1) % (1 << 512) for block in state]
    return output[:length]
