"""Certificates, what Java and Kubernetes accept of them, and key stores. It knows nothing of Hedgerow."""

from typing import Literal

Profile = Literal["LegacyRC2", "LegacyDES", "Modern2023"]  # how a PKCS#12 store is encrypted
