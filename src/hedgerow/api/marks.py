"""The labels and annotations that Hedgerow stores on objects. Their meaning may never change."""

GROUP = "hedgerow.dev"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"
PREFIX = f"{GROUP}/"

MANAGED = f"{PREFIX}managed"  # label on a copy: the feature that placed it
ORIGIN = f"{PREFIX}origin"  # annotation on a copy: namespace/name of what it was made from
TERMS = f"{PREFIX}terms"  # annotation on a copy: the consent that it was made under

NAMESPACE_NAME = "kubernetes.io/metadata.name"
