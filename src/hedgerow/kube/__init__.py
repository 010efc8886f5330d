"""A small Kubernetes layer that knows nothing of Hedgerow."""
