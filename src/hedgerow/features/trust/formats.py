"""A bundle's files, in the formats that its spec asks for."""

from typing import NamedTuple

from hedgerow.api.kind import Reason
from hedgerow.api.trust import Formats
from hedgerow.certstore.certificate import Certificate
from hedgerow.certstore.stores import encoded, jks, pkcs12
from hedgerow.model.problem import Outcome

LARGEST_OUTPUT = 1 << 20  # what the API server allows in a ConfigMap, a Secret or a ClusterTrustBundle


class Files(NamedTuple):
    pem: str
    stores: dict[str, bytes]  # by key

    @property
    def size(self) -> int:
        return len(self.pem) + sum(map(len, self.stores.values()))


def render(certificates: tuple[Certificate, ...], formats: Formats | None) -> Files:
    stores = {}
    if formats and formats.jks:
        stores[formats.jks.key] = jks(certificates, formats.jks.password)
    if formats and formats.pkcs12:
        profile = formats.pkcs12.profile or "LegacyDES"
        stores[formats.pkcs12.key] = pkcs12(certificates, formats.pkcs12.password, profile)
    return Files(encoded(certificates).pem, stores)


def too_large(size: int) -> Outcome:
    return Outcome(
        Reason.TOO_LARGE,
        f"The output is {size:,} bytes in all formats, and one object holds {LARGEST_OUTPUT:,}. "
        "Drop a format, or split the bundle.",
    )
