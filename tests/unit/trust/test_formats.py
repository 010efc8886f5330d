"""Trust stores, read back by the real keytool and openssl."""

import pytest

from hedgerow.certstore.scanner import scan
from hedgerow.certstore.stores import jks, pkcs12
from hedgerow.features.trust.sources import public_roots
from tests.support.certificates import authority, program, read_by_openssl, trusted_by_keytool

CERTIFICATES = (*public_roots(), *scan(authority("Tree 🌳 Ünion").certificate))
ALL = {certificate.sha256 for certificate in CERTIFICATES}


def test_jks(tmp_path):
    (tmp_path / "store").write_bytes(jks(CERTIFICATES, "changeit"))
    assert trusted_by_keytool(tmp_path / "store", "JKS", "changeit") == ALL
    assert program("keytool", "-list", "-keystore", tmp_path / "store", "-storepass", "wrong!").returncode != 0


@pytest.mark.parametrize(
    ("password", "profile"),
    [("", "Modern2023"), ("s3cret", "LegacyRC2"), ("s3cret", "LegacyDES"), ("long" * 32, "Modern2023")],
)
def test_pkcs12(tmp_path, password, profile):
    path = tmp_path / "store"
    path.write_bytes(pkcs12(CERTIFICATES, password, profile))
    assert path.read_bytes() == pkcs12(CERTIFICATES, password, profile)
    assert trusted_by_keytool(path, "PKCS12", password) == ALL
    options = ["-legacy"] if profile == "LegacyRC2" else [] if password else ["-nomacver"]
    assert read_by_openssl(path, password, *options) == ALL
    if password:
        assert program("openssl", "pkcs12", "-in", path, "-nokeys", "-passin", "pass:wrong", *options).returncode != 0
