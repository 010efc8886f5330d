"""Trusts certificates as Go does, and so as kubectl, Helm and the API server do."""

import ssl


def verify_as_go(context: ssl.SSLContext) -> None:
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # many cluster CAs lack key identifiers
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # what is listed is trusted, also if it is not a root


def client_tls(cafile: str | None = None) -> ssl.SSLContext:
    """Without a `cafile`, it trusts the system's authorities."""
    context = ssl.create_default_context(cafile=cafile)
    verify_as_go(context)
    return context
