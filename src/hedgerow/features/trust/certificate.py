"""One certificate: its DER exactly as given, and the little that a bundle needs to know of it."""

import hashlib
import warnings
from datetime import datetime
from typing import NamedTuple

from cryptography import x509

from hedgerow.features.trust import der

_LONGEST_SUBJECT = 200


class Certificate(NamedTuple):
    sha256: str  # first, so that certificates sort as in trust-manager
    der: bytes
    subject: str
    not_before: datetime
    not_after: datetime
    is_ca: bool


def certificate_from(raw: bytes) -> Certificate:
    """Raises ValueError, which never quotes the input."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about old roots' oddities, which nobody here can mend
            parsed = x509.load_der_x509_certificate(_with_plain_serial(raw))
            validity = parsed.not_valid_before_utc, parsed.not_valid_after_utc
            return Certificate(hashlib.sha256(raw).hexdigest(), raw, _subject(parsed), *validity, _is_ca(parsed))
    except (ValueError, IndexError, x509.InvalidVersion) as error:
        raise ValueError("it is not an X.509 certificate, or is damaged") from error


def _with_plain_serial(raw: bytes) -> bytes:
    """Replaces the serial. Some public roots have one of zero or less, which the library plans to refuse."""
    signed, *signature = der.split(raw)[0].children
    fields = [each.raw for each in signed.children]
    position = 1 if fields[0][0] == der.CONTEXT_0 else 0
    rest = [each.raw for each in signature]
    if fields[position][0] != der.INTEGER or der.sequence(der.sequence(*fields), *rest) != raw:
        raise ValueError("not DER")
    fields[position] = der.integer(1)
    return der.sequence(der.sequence(*fields), *rest)


def _subject(parsed: x509.Certificate) -> str:
    try:
        text = parsed.subject.rfc4514_string()
    except (ValueError, TypeError, KeyError):
        return "(unreadable subject)"
    return "".join(letter if letter.isprintable() else "?" for letter in text[:_LONGEST_SUBJECT])


def _is_ca(parsed: x509.Certificate) -> bool:
    try:
        return parsed.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    except Exception:  # absent, or beside an extension that the library cannot read, in one of many ways
        return False
