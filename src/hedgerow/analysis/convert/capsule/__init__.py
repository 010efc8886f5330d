"""Capsule's tenants as trees. The output never grants more access or budget than Capsule does."""
