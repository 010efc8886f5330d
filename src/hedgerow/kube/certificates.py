"""Issues the X.509 certificates that Kubernetes components use among themselves."""

import ipaddress
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

BACKDATED = timedelta(minutes=5)  # clocks differ


class KeyPair(NamedTuple):
    certificate: bytes  # PEM
    key: bytes  # PEM

    def __repr__(self) -> str:
        return "KeyPair(...)"


def issue(
    name: str, life: timedelta, *, hosts: Sequence[str] = (), groups: Sequence[str] = (), signer: KeyPair | None = None
) -> KeyPair:
    """Without a `signer` the certificate signs itself, and is its own authority."""
    key = ec.generate_private_key(ec.SECP256R1())
    organisations = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group) for group in groups]
    subject = x509.Name([*organisations, x509.NameAttribute(NameOID.COMMON_NAME, name)])
    issuer = x509.load_pem_x509_certificate(signer.certificate).subject if signer else subject
    signing_key = serialization.load_pem_private_key(signer.key, None) if signer else key
    assert isinstance(signing_key, ec.EllipticCurvePrivateKey)
    now = datetime.now(UTC)
    usage = x509.KeyUsage(True, False, False, False, False, signer is None, False, False, False)
    purposes = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH])
    builder = (
        x509.CertificateBuilder(
            issuer, subject, key.public_key(), x509.random_serial_number(), now - BACKDATED, now + life
        )
        .add_extension(x509.BasicConstraints(ca=signer is None, path_length=None), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(purposes, critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signing_key.public_key()), critical=False)
    )
    if hosts:
        builder = builder.add_extension(x509.SubjectAlternativeName(map(_host_name, hosts)), critical=False)
    return KeyPair(
        builder.sign(signing_key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM),
        key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
    )


def valid_until(pair: KeyPair, hosts: Sequence[str]) -> datetime | None:
    """None unless the pair is whole and made for all those hosts."""
    with suppress(ValueError, TypeError, x509.ExtensionNotFound):
        certificate = x509.load_pem_x509_certificate(pair.certificate)
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        matching = serialization.load_pem_private_key(pair.key, None).public_key() == certificate.public_key()
        if matching and all(_host_name(host) in list(names) for host in hosts):
            return certificate.not_valid_after_utc
    return None


def _host_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
