"""Where the checkout's own files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
RISKY = Path(__file__).with_name("risky.yaml")  # manifests that break every rule of the audit
