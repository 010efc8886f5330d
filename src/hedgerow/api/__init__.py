"""Typed models: the single source of the CRDs and of the chart's values schema."""
