"""Certificates for tests, and the real programs that read bundles back."""

import base64
import hashlib
import re
import shutil
import ssl
import subprocess
from datetime import timedelta

from hedgerow.kube.certificates import issue
from hedgerow.lab.binaries import from_conda_forge


def authority(name="CA", **life):
    return issue(name, timedelta(**(life or {"days": 3650})))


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


def program(name, *arguments, stdin=b""):
    """From PATH, or else from conda-forge."""
    path = shutil.which(name) or from_conda_forge({"keytool": "openjdk=17", "openssl": "openssl=3"}[name]) / name
    return subprocess.run([path, *map(str, arguments)], input=stdin, capture_output=True)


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
