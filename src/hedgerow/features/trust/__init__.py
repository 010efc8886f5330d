"""NamespacedBundle and GlobalBundle: trust bundles, written by the copy reconciler."""
