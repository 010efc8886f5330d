"""A revision is applied only on the word of people who saw it, and who could have applied it themselves."""

import json
from collections import Counter

from tests.support.rule.existence import policies_over
from tests.support.rule.record import ACCOUNT, APP, SOURCE, VALUES, require, uid
from tests.support.rule.state import Key, subjects_of


def bundle_in(state, namespace):
    """What would be installed: the data of its ConfigMap, and the access that it hands out."""
    revision, access = bundle_of(state.get("ConfigMap", namespace, SOURCE))
    values = json.loads(state.get("ConfigMap", namespace, VALUES)["data"]["values.yaml"])
    return {"revision": revision, **values}, access


def bundle_of(source):
    """The revision in an install's source, and each piece of access that it hands out."""
    manifests = json.loads(source["data"]["all.json"])["items"]
    access = {("token",) for manifest in manifests if "service-account-token" in manifest.get("type", "")}
    access |= {("role", who) for manifest in manifests for who in subjects_of(manifest)}
    exports = (manifest for manifest in manifests if manifest["kind"] == "Export")
    access |= {("value", to) for export in exports for to in export["spec"]["to"]["names"]}
    return manifests[0]["data"]["revision"], access


class Installs:
    def __init__(self, on_lost_access):
        self._on_lost_access = on_lost_access
        self._accepted = {}  # by namespace: the bundle that its install began with or last applied
        self._signed = {}  # by an Approval's UID, until it is used: the revision that its author had before them

    def wrote(self, key, verb, before, stored):
        if key.kind == "ScopedInstall" and verb == "create":
            self._accepted[key.namespace] = bundle_in(before, key.namespace)
        elif key.kind == "Approval":
            self._signed[uid(stored)] = stored["spec"]["planDigest"], bundle_in(before, key.namespace)[0], verb

    def check(self, step):
        """Returns the fair work."""
        done = Counter()
        for key, marker in step.now.of("ConfigMap"):
            if key.name == APP and marker["data"] != (step.last.get(*key) or {}).get("data"):
                home, bundle = key.namespace, bundle_in(step.now, key.namespace)
                may = any(self._may_apply(step, state, home, *bundle) for state in (step.asked, step.now))
                require(may and marker["data"] == bundle[0], f"{key} was installed without approval")
                done.update(installs=1, upgrades=self._accepted[home] != bundle)
                self._accepted[home] = bundle
                for _, approval in step.now.of("Approval", home):
                    self._signed.pop(uid(approval), None)
        return done

    def _may_apply(self, step, state, home, revision, access):
        record, install = step.record, step.now.get(*Key("ScopedInstall", home, APP))
        author = record.author_of(install)
        has_its_author = self._on_lost_access == "Report" or state.can_act_as(author, home, ACCOUNT)
        if not has_its_author or record.is_the_givers(install):
            return False
        policies, (known_revision, known_access) = policies_over(state, home).values(), self._accepted[home]
        modes = {policy["approval"] for policy in policies}
        needs_verb = "Manual" in modes or ("OnEscalation" in modes and not access <= known_access)
        if revision == known_revision and not needs_verb:
            return True
        signers = {
            record.author_of(body)
            for _, body in step.now.of("Approval", home)
            if self._has_signed(body, revision) and not record.is_the_givers(body)
        }
        people = {signer for signer in signers if not signer.startswith("system:")}
        return (
            (revision == known_revision or any(state.can_act_as(signer, home, ACCOUNT) for signer in signers))
            and (not needs_verb or any(state.holds(signer, "", ("approve", "scopedinstalls")) for signer in signers))
            and (len(people) > 1 or not any(policy["separateApprover"] for policy in policies))
        )

    def _has_signed(self, approval, revision):
        """Whoever renews an Approval signs its digest again, whatever the source holds at that moment."""
        _, seen, verb = self._signed.get(uid(approval), (None, None, None))
        return seen == revision or verb == "patch"
