"""Benchmarks. Each scenario gets its own lab and reports figures beside their targets."""
