"""Which certificates are published, and in which formats. OpenSSL and Java say what is right."""

import base64
import ssl
import subprocess
import warnings

import pytest
from cryptography import x509

from hedgerow.certstore.certificate import certificate_from
from hedgerow.certstore.scanner import UnreadablePem, scan
from hedgerow.certstore.stores import jks, pem, pkcs12
from hedgerow.features.trust.sources import public_roots
from tests.support.certificates import java_command, openssl, program, read_by_openssl, trusted_by_keytool
from tests.support.oddities import LOADED_BY_ALL, REFUSED_BY_JAVA, REFUSED_BY_OPENSSL, mutants, pem_of


def published(raw):
    try:
        return certificate_from(raw)
    except ValueError:
        return None


def loads_in_openssl(raw):
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem_of(raw))
    except ssl.SSLError:
        return False
    return True


def test_what_both_load_is_in_every_format_and_nothing_spoils_one():
    named = LOADED_BY_ALL | REFUSED_BY_JAVA
    everything = [*named.values(), *mutants(600)]
    lines = b"".join(base64.b64encode(each) + b"\n" for each in everything)
    answers = subprocess.run(java_command("Loads.java"), input=lines, capture_output=True, check=True, timeout=120)
    by_java = dict(zip(everything, answers.stdout.decode().splitlines(), strict=True))
    assert {name for name, raw in named.items() if by_java[raw] != "ok"} == set(REFUSED_BY_JAVA)
    assert {name for name, raw in named.items() if published(raw).unfit_for_java} == set(REFUSED_BY_JAVA)
    for raw, answer in by_java.items():
        if ours := published(raw):
            assert loads_in_openssl(raw), raw.hex()
            assert answer == "ok" or ours.unfit_for_java, (answer, raw.hex())
        else:
            assert answer != "ok" or not loads_in_openssl(raw), raw.hex()


def test_the_real_programs_read_every_format_of_a_bundle_with_all_of_them(tmp_path):
    bundle = tuple(scan(pem_of(*LOADED_BY_ALL.values(), *REFUSED_BY_JAVA.values()).encode()))
    for_java = {certificate_from(each).sha256 for each in LOADED_BY_ALL.values()}
    (tmp_path / "pem").write_text(pem(bundle))
    (tmp_path / "jks").write_bytes(jks(bundle, "changeit"))
    (tmp_path / "p12").write_bytes(pkcs12(bundle, "changeit", "Modern2023"))
    packed = openssl("crl2pkcs7", "-nocrl", "-certfile", tmp_path / "pem")
    assert len(scan(packed)) == len(bundle) == len(LOADED_BY_ALL) + len(REFUSED_BY_JAVA)
    assert trusted_by_keytool(tmp_path / "jks", "JKS", "changeit") == for_java
    assert trusted_by_keytool(tmp_path / "p12", "PKCS12", "changeit") == for_java
    assert len(read_by_openssl(tmp_path / "p12", "changeit")) == len(for_java)


@pytest.mark.parametrize("name", REFUSED_BY_OPENSSL)
def test_what_would_make_openssl_refuse_the_whole_file_is_an_error(name, tmp_path):
    (tmp_path / "pem").write_text(pem_of(LOADED_BY_ALL["nothing"], REFUSED_BY_OPENSSL[name]))
    assert program("openssl", "crl2pkcs7", "-nocrl", "-certfile", tmp_path / "pem").returncode != 0
    with pytest.raises(UnreadablePem, match=r"block 2 .* damaged"):
        scan((tmp_path / "pem").read_bytes())


def test_the_public_roots_are_in_every_format_under_their_released_aliases():
    for root in public_roots():
        with warnings.catch_warnings(action="ignore"):  # about serial numbers of zero
            theirs = x509.load_der_x509_certificate(root.der)
            expected = theirs.subject.rfc4514_string()[:200], theirs.not_valid_before_utc, theirs.not_valid_after_utc
        assert (root.subject, root.not_before, root.not_after) == expected
        assert (root.is_ca, root.unfit_for_java, root.unfit_for_kubernetes) == (True, "", "")
