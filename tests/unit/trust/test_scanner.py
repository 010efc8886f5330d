"""A file gives the certificates of its clean form, or an error. Never fewer."""

import base64
import json
import re
import textwrap

import certifi
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hedgerow.certstore import der as asn1
from hedgerow.certstore.scanner import UnreadablePem, scan
from hedgerow.certstore.stores import pem
from hedgerow.features.trust.sources import public_roots
from tests.support.certificates import block, der, fixed_authority, openssl, text

PAIRS = [fixed_authority(name) for name in ("one", "twö", "three")]
CLEAN = text(*PAIRS)
DERS = [der(pair) for pair in PAIRS]
BLOCKS = [pair.certificate for pair in PAIRS]


def ders(data):
    return [each.der for each in scan(data)]


LAYOUTS = {
    "clean": lambda t: t,
    "CRLF": lambda t: t.replace("\n", "\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "glued": lambda t: t.replace("-----\n-----", "----------"),
    "one line": lambda t: t.replace("\n", ""),
    "folded by YAML": lambda t: t.replace("\n", " "),
    "a JSON string": json.dumps,
    "indented": lambda t: textwrap.indent(t, "\t  "),
    "no-break spaces": lambda t: textwrap.indent(t, "\xa0"),
    "blank lines": lambda t: t.replace("\n", " \n\n"),
    "comments": lambda t: t.replace("-----BEGIN", f"# Főtanúsítvány 根, SHA256 {'a1' * 32}\n=====\n-----BEGIN"),
    "fenced": lambda t: f"```pem\n{t}```\n",
    "typographic dashes": lambda t: t.replace("-----", "\u2014\u2013"),
    "old label": lambda t: t.replace("CERTIFICATE", "X509 CERTIFICATE"),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_encoding_gives_the_clean_result(layout):
    for encoding in ENCODINGS:
        assert ders(LAYOUTS[layout](CLEAN).encode(encoding)) == DERS, encoding


@given(
    st.lists(st.tuples(st.sampled_from(PAIRS), st.sampled_from(list(LAYOUTS)), st.sampled_from(ENCODINGS)), min_size=1)
)
def test_files_saved_differently_can_be_concatenated(parts):
    data = b"".join(LAYOUTS[layout](text(pair)).encode(encoding) for pair, layout, encoding in parts)
    assert ders(data) == [der(pair) for pair, _, _ in parts]


def test_binary_and_wrapped_forms(tmp_path):
    (tmp_path / "all.pem").write_text(CLEAN)
    p7_pem, p7_der = (
        openssl("crl2pkcs7", "-nocrl", "-certfile", tmp_path / "all.pem", "-outform", form) for form in ("PEM", "DER")
    )
    endless = b"\x30\x80" + asn1.split(p7_der)[0].content + b"\0\0"
    with_text = b"".join(openssl("x509", "-text", stdin=each) for each in BLOCKS)
    for data in (
        b"".join(DERS),
        b"".join(DERS) + b"\r\n",
        p7_pem,
        p7_der,
        endless,
        block("CERTIFICATE", p7_der),
        base64.encodebytes(p7_der),
        base64.b64encode(CLEAN.encode()),
        with_text,
    ):
        assert sorted(ders(data)) == sorted(DERS)


def test_trust_settings_are_honoured_or_refused():
    def trusted(*options):
        return openssl("x509", "-trustout", *options, stdin=BLOCKS[0])

    for options in ((), ("-addtrust", "serverAuth"), ("-setalias", "name")):
        assert ders(trusted(*options)) == DERS[:1]
    for options in (
        ("-addreject", "serverAuth"),
        ("-addtrust", "serverAuth", "-addreject", "clientAuth"),
        ("-addtrust", "emailProtection"),
    ):
        with pytest.raises(UnreadablePem, match=r"block 2 \(TRUSTED CERTIFICATE\): its trust settings"):
            scan(BLOCKS[1] + trusted(*options))
        with pytest.raises(UnreadablePem):  # nor by relabelling it
            scan(trusted(*options).replace(b"TRUSTED ", b""))


@pytest.mark.parametrize("serial", ["0", "-5"])
def test_a_serial_of_zero_or_less_is_kept_as_it_is(serial, tmp_path):
    (tmp_path / "key").write_bytes(PAIRS[0].key)
    raw = openssl(
        "req", "-x509", "-key", tmp_path / "key", "-subj", "/CN=odd", "-set_serial", serial, "-outform", "DER"
    )
    (found,) = scan(raw)
    assert (found.der, found.subject, found.is_ca) == (raw, "CN=odd", True)


def test_every_public_root_is_read_and_written_back():
    assert len(public_roots()) == certifi.contents().count("-----BEGIN") > 100
    assert tuple(scan(pem(public_roots()).encode())) == public_roots()


def without(pattern, data):
    return re.sub(pattern, b"", data)


KEY = PAIRS[0].key
FAULTS = [
    (BLOCKS[0] + KEY, r"block 2 \(PRIVATE KEY\): a key must never"),
    (base64.b64decode(without(rb"-----.*-----", KEY)), "private key"),
    (BLOCKS[0] + without(rb"-----.*-----", KEY), "after block 1"),
    (BLOCKS[0] + BLOCKS[1][:200], r"block 2 \(CERTIFICATE\): it is truncated"),
    (BLOCKS[0][:200] + BLOCKS[1], "block 1 .* truncated"),
    (BLOCKS[0] + without(rb"-----BEGIN.*", BLOCKS[1]), "block 2 .* BEGIN line is missing"),
    (without(rb"-----.*-----", BLOCKS[0]) + BLOCKS[1], "before block 1"),
    (BLOCKS[0] + BLOCKS[1].lower(), "after block 1"),
    (BLOCKS[0] + DERS[1], "mixes text with binary"),
    (DERS[0] + BLOCKS[1], "begins as DER"),
    (DERS[0] + b"--" + b"-" * ord("-"), "but text follows"),  # text that happens to read as a whole element
    (DERS[0][:-1], "cut short"),
    (block("CERTIFICATE", DERS[0][:-9]), "block 1 .* cut short"),
    (block("CERTIFICATE", asn1.sequence(asn1.sequence())), "not an X.509"),
    (block("CERTIFICATE REQUEST", b"x"), "not a certificate"),
    (block("X509 CRL", b"x"), "not a certificate"),
    (BLOCKS[0].replace(b"-\n", b"-\nProc-Type: 4,ENCRYPTED\n", 1), "headers"),
    (textwrap.indent(CLEAN, "# ").encode(), "not base64"),
    (b"\xfe\xed\xfe\xed\0\0\0\2", "Java key store"),
    (textwrap.indent(without(rb"-----.*-----", BLOCKS[0]).decode(), "# ").encode(), "in its comments"),
    (b"<html>404</html>", "holds no certificate"),
]


@pytest.mark.parametrize(("data", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_is_named_with_its_block_and_quotes_nothing(data, cause):
    with pytest.raises(UnreadablePem, match=cause) as error:
        scan(data)
    assert not re.search("[A-Za-z0-9+/]{20}", str(error.value))


def outcome(data):
    try:
        return ders(data)
    except UnreadablePem:
        return None


pieces = st.binary() | st.sampled_from(
    [b"\x30\x80", b"\x30\x82", b"\xa0\x80", b"\0\0", b"-----BEGIN CERTIFICATE-----", b"-----END CERTIFICATE-----"]
)


@settings(max_examples=500)
@given(st.lists(pieces).map(b"".join))
def test_arbitrary_bytes_are_an_error_or_blank(data):
    assert outcome(data) is None or (outcome(data) == [] and not re.search(rb"[!-~]", without(rb"#.*", data)))


@settings(max_examples=500)
@given(st.permutations(BLOCKS), st.lists(pieces, min_size=4, max_size=4))
def test_arbitrary_bytes_between_blocks_drop_no_certificate(blocks, gaps):
    found = outcome(b"".join(gap + each for gap, each in zip(gaps, [*blocks, b""], strict=True)))
    assert found is None or sorted(found) == sorted(DERS)


@settings(max_examples=1000)
@given(
    st.sampled_from([CLEAN.encode(), b"".join(DERS)]), st.integers(0, 3000), st.integers(0, 60), st.binary(max_size=4)
)
def test_local_damage_drops_no_certificate_silently(data, position, removed, inserted):
    position %= len(data)
    found = outcome(data[:position] + inserted + data[position + removed :])
    assert found is None or len(found) == len(DERS)
