"""Certificates for tests, and the real programs that read bundles back."""

import base64
import hashlib
import re
import shutil
import ssl
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes as algorithms
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from hedgerow.kube.certificates import KeyPair, issue
from hedgerow.lab.binaries import from_conda_forge


def authority(name="CA", **life):
    return issue(name, timedelta(**(life or {"days": 3650})))


def intermediate():
    """An authority whose own signer nobody is told of."""
    root, key = authority("root"), ec.generate_private_key(ec.SECP256R1())
    signer = x509.load_pem_x509_certificate(root.certificate)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "intermediate")])
    life = signer.not_valid_before_utc, signer.not_valid_after_utc
    certificate = (
        x509.CertificateBuilder(signer.subject, subject, key.public_key(), x509.random_serial_number(), *life)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(load_pem_private_key(root.key, None), algorithms.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return KeyPair(certificate.public_bytes(Encoding.PEM), private)


def fixed_authority(name):
    """The same bytes in every run, for tests whose outcome can turn on them."""
    seed = int.from_bytes(hashlib.sha256(name.encode()).digest()[:16])
    key = ec.derive_private_key(seed, ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    life = datetime(2020, 1, 1, tzinfo=UTC), datetime(2120, 1, 1, tzinfo=UTC)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), seed, *life)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, algorithms.SHA256(), ecdsa_deterministic=True)
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return KeyPair(certificate.public_bytes(Encoding.PEM), private)


def text(*pairs):
    return "".join(pair.certificate.decode() for pair in pairs)


def der(pair):
    return ssl.PEM_cert_to_DER_cert(pair.certificate.decode())


def block(label, content):
    return f"-----BEGIN {label}-----\n{base64.encodebytes(content).decode()}-----END {label}-----\n".encode()


def canonical(*pairs):
    """The bundle that these must give: each once, in the order of its hash."""
    return text(*sorted(set(pairs), key=lambda pair: hashlib.sha256(der(pair)).digest()))


def hashes(*pairs):
    return {hashlib.sha256(der(pair)).hexdigest() for pair in pairs}


def path_to(name):
    """From PATH, or else from conda-forge."""
    return shutil.which(name) or from_conda_forge("openssl=3" if name == "openssl" else "openjdk=17") / name


def program(name, *arguments, stdin=b""):
    return subprocess.run([path_to(name), *map(str, arguments)], input=stdin, capture_output=True)


def java_command(source):
    """Runs one of the Java files beside this one. That takes a JDK, which is where javac is."""
    return [
        Path(path_to("javac")).resolve().with_name("java"),
        "-XX:TieredStopAtLevel=1",
        Path(__file__).with_name(source),
    ]


def openssl(*arguments, stdin=b""):
    result = program("openssl", *arguments, stdin=stdin)
    assert result.returncode == 0, result.stderr
    return result.stdout


def trusted_by_keytool(path, kind, password):
    result = program("keytool", "-list", "-keystore", path, "-storetype", kind, "-storepass", password)
    listing = result.stdout.decode(errors="replace")
    assert result.returncode == 0, listing
    found = {each.replace(":", "").lower() for each in re.findall(r"\(SHA-256\): (\S+)", listing)}
    assert listing.count("trustedCertEntry") == len(found)
    return found


def read_by_openssl(path, password, *options):
    output = openssl("pkcs12", "-in", path, "-nokeys", "-passin", f"pass:{password}", *options).decode(errors="replace")
    blocks = re.findall(r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", output, re.DOTALL)
    return {hashlib.sha256(ssl.PEM_cert_to_DER_cert(each)).hexdigest() for each in blocks}


A, B, C = (authority(name) for name in "ABC")
