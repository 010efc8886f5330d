"""Another project's CRD."""

from tests.support.api import eventually

WIDGETS = "widgets.example.com"


def install_widgets(admin):
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    admin.create("CustomResourceDefinition", "", WIDGETS, spec=spec)
    eventually(lambda: admin.list("Widget") == [])
