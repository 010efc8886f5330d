"""Another project's CRD."""

from tests.support.api import eventually

WIDGETS = "widgets.example.com"
FREE = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


def install_crd(admin, kind, schema=FREE, scope="Namespaced", labels=None, group="example.com", version="v1"):
    plural = f"{kind.lower()}s"
    spec = {
        "group": group,
        "scope": scope,
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": version, "served": True, "storage": True, "schema": {"openAPIV3Schema": schema}}],
    }
    approval = {"api-approved.kubernetes.io": "unapproved, for a test"} if group.endswith(".k8s.io") else None
    admin.create("CustomResourceDefinition", "", f"{plural}.{group}", labels=labels, annotations=approval, spec=spec)
    await_served(admin, group, version, plural)


def await_served(admin, group, version, plural):
    """Discovery may list it before or after it is served."""
    eventually(lambda: admin.request("GET", f"/apis/{group}/{version}/{plural}"))
    eventually(
        lambda: plural in {each["name"] for each in admin.request("GET", f"/apis/{group}/{version}")["resources"]}
    )


def install_widgets(admin):
    install_crd(admin, "Widget")
