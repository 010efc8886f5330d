"""Scenarios that run on a lab. Every step is checked, so the demo is also a test."""
