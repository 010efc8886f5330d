"""A tenant builds inside a cloud resource group that it can neither create, change nor delete."""

from hedgerow.lab.demo.runner import ScenarioRunner

_GROUP = """
    apiVersion: resources.azure.com/v1api20200601
    kind: ResourceGroup
    metadata: {name: store, annotations: {serviceoperator.azure.com/credential-from: aso-credential}}
    spec: {location: westeurope}
"""
_CHILD = """
    apiVersion: managedidentity.azure.com/v1api20230131
    kind: UserAssignedIdentity
    metadata: {name: app, annotations: {serviceoperator.azure.com/credential-from: aso-credential}}
    spec: {location: westeurope, owner: {%s}}
"""
_IMPORT = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: Import
    metadata: {name: store}
    spec: {from: manager, resource: resourcegroups.resources.azure.com}
"""
_POLICY = r"{.metadata.annotations.serviceoperator\.azure\.com/reconcile-policy}"


def play(runner: ScenarioRunner) -> None:
    cast = "owner is admin of manager, and grocer of store. Azure Service Operator itself is not running."
    runner.title("A cloud owner across namespaces", cast)
    runner.define("resources.azure.com/v1api20200601", "ResourceGroup")
    runner.define("managedidentity.azure.com/v1api20230131", "UserAssignedIdentity")
    runner.teams(store="grocer")
    runner.say("Only the manager creates resource groups.")
    runner.refused("grocer", "kubectl -n store create -f -", "only in manager", _GROUP)
    runner.do("owner", "kubectl -n manager create -f -", _GROUP)
    runner.say("Both agree, and the tenant gets a stand-in that the other operator only reads from Azure.")
    runner.do("owner", "hedgerow share resourcegroups.resources.azure.com/store -n manager --to store --export-only")
    runner.do("grocer", "kubectl -n store create -f -", _IMPORT)
    runner.sees("grocer", f"kubectl -n store get resourcegroup store -o jsonpath='{_POLICY}'", "skip")
    runner.say("The tenant builds in that group and no other, and cannot delete it.")
    elsewhere = "armId: /subscriptions/0/resourceGroups/store-prod"
    runner.refused("grocer", "kubectl -n store create -f -", "not at or under a stand-in", _CHILD % elsewhere)
    runner.do("grocer", "kubectl -n store create -f -", _CHILD % "name: store")
    runner.refused("grocer", "kubectl -n store delete resourcegroup store", "read-only stand-in")
