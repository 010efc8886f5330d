"""One certificate: its DER exactly as given, and the little that a bundle needs to know of it."""

import hashlib
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from hedgerow.certstore import der
from hedgerow.certstore.java import why_java_refuses
from hedgerow.certstore.kubernetes import why_kubernetes_refuses
from hedgerow.certstore.layout import CertificateLayout, layout_of, moment_of
from hedgerow.certstore.names import text_of

_BASIC_CONSTRAINTS = "2.5.29.19"


class Certificate(NamedTuple):
    sha256: str  # first, so that certificates sort as in trust-manager
    der: bytes
    subject: str
    not_before: datetime
    not_after: datetime
    is_ca: bool
    unfit_for_java: str  # why it is left out of key stores, if it is
    unfit_for_kubernetes: str  # why it is left out of a ClusterTrustBundle, if it is


def certificate_from(raw: bytes) -> Certificate:
    """Raises ValueError, which never quotes the input."""
    try:
        layout = layout_of(raw)
        (start, end), is_ca = map(moment_of, layout.validity), _is_ca(layout)
    except ValueError as error:
        raise ValueError("it is not an X.509 certificate, or is damaged") from error
    unfit = why_java_refuses(layout), why_kubernetes_refuses(layout, is_ca)
    return Certificate(hashlib.sha256(raw).hexdigest(), raw, text_of(layout.subject), start, end, is_ca, *unfit)


def _is_ca(layout: CertificateLayout) -> bool:
    with suppress(ValueError):  # absent, repeated or unreadable
        (value,) = (extension.value for extension in layout.extensions or () if extension.oid == _BASIC_CONSTRAINTS)
        flag, *_ = der.only(value, der.SEQUENCE).children
        return der.truth(flag)
    return False
