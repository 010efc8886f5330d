"""A team adds its own CA to the platform's roots."""

import json
import shlex
from datetime import timedelta

from hedgerow.kube.certificates import issue
from hedgerow.lab.demo.runner import ScenarioRunner

_GLOBAL = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: GlobalBundle
    metadata: {name: org}
    spec: {sources: [{configMap: {name: org-root, key: ca.crt}}]}
"""
_TEAM = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: NamespacedBundle
    metadata: {name: ca, namespace: bank}
    spec:
      sources: [{bundleRef: {name: org}}, {secret: {name: own-ca, key: ca.crt}}]
      target: {configMap: {key: ca.crt}, additionalFormats: {jks: {key: ca.jks}}}
"""
_SUMMARY = "kubectl -n bank get namespacedbundle ca -o jsonpath='{.status.conditions[0].message}'"


def play(runner: ScenarioRunner) -> None:
    cast = "banker may edit the namespace bank, where the Secret own-ca holds a CA."
    runner.title("A trust bundle of a team's own", cast)
    org, own = (issue(name, timedelta(days=days)) for name, days in (("Org Root", 3650), ("Bank CA", 20)))

    def literal(value: bytes) -> str:
        return shlex.quote(f"--from-literal=ca.crt={value.decode()}")

    runner.prepare(
        "create namespace bank",
        "-n bank create rolebinding banker --clusterrole=edit --user=banker",
        f"-n hedgerow-system create configmap org-root {literal(org.certificate)}",
        f"-n bank create secret generic own-ca {literal(own.certificate)}",
    )
    runner.say("The platform offers its root, and the team adds its own CA without asking anyone.")
    runner.do("admin", "kubectl create -f -", _GLOBAL)
    runner.do("banker", "kubectl create -f -", _TEAM)
    runner.sees("banker", _SUMMARY, "2 certificates")
    runner.say("That CA expires within 30 days, and the team is warned.")
    runner.sees("banker", "kubectl -n bank get events -o custom-columns=:.message --no-headers", "Bank CA")
    runner.say("Someone saves the CA's private key into the Secret. It goes nowhere, and the bundle stays.")
    leak = shlex.quote(json.dumps({"stringData": {"ca.crt": (own.certificate + own.key).decode()}}))
    runner.prepare("-n bank patch secret own-ca -p " + leak)
    runner.sees("banker", _SUMMARY, "last good output is kept")
