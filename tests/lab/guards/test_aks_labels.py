"""On AKS, webhooks skip a namespace with one of two labels, so no tenant may set them."""

import pytest

from hedgerow.api.labels import SKIPS_WEBHOOKS
from tests.support.cluster import refusal, rule


@pytest.mark.parametrize(("key", "value"), SKIPS_WEBHOOKS.items())
def test_only_who_holds_the_verb_sets_the_label_and_other_values_are_free(cluster, key, value):
    here, tenant = cluster.team()
    cluster.grant(tenant, "", rule("get patch create", "namespaces"))
    assert "webhooks skip such a namespace" in refusal(lambda: tenant.label(here, {key: value}))
    assert "webhooks skip" in refusal(lambda: tenant.dry_run("Namespace", "", f"{here}x", labels={key: value}))
    tenant.label(here, {key: "controller-manager"})
    cluster.grant(tenant, "", rule("label", "namespacelabels.hedgerow.dev", key))
    assert tenant.label(here, {key: value})["metadata"]["labels"][key] == value


def test_every_webhook_configuration_opts_out_of_the_selector(cluster):
    for kind in ("ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"):
        ours = [
            each["metadata"] for each in cluster.admin.list(kind) if each["metadata"]["name"].startswith("hedgerow")
        ]
        assert {each["annotations"]["admissions.enforcer/disabled"] for each in ours} == {"true"}
