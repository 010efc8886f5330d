"""Reads a GitOps repository as its controllers would: overlays and charts built, and each cluster apart."""
