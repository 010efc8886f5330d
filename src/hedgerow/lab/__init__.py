"""A real control plane on loopback, with Hedgerow installed by its chart."""
