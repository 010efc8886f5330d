"""An Argo CD project follows a subtree."""

from hedgerow.lab.demo.runner import ScenarioRunner

_APP_PROJECT = (
    "{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: web, namespace: argocd}, spec: {}}"
)
_ARGO_PROJECT = """
    apiVersion: hedgerow.dev/v1alpha1
    kind: ArgoProject
    metadata: {name: web, namespace: argocd}
    spec: {destinations: [{namespaces: {subtreeOf: [web]}}]}
"""
_DESTINATIONS = "kubectl -n argocd get appproject web -o jsonpath='[{.spec.destinations[*].namespace}]'"


def play(runner: ScenarioRunner) -> None:
    cast = "platform may edit projects, and webdev is admin of web. Argo CD itself is not running."
    runner.title("An Argo CD project that follows a subtree", cast)
    runner.define("argoproj.io/v1alpha1", "AppProject", for_tenants=False)
    runner.prepare(
        "create namespace argocd",
        "create namespace web",
        "create namespace web-lookalike",
        "-n web create rolebinding webdev --clusterrole=admin --user=webdev",
        "-n argocd create role projects --verb=get,create,update --resource=appprojects,argoprojects",
        "-n argocd create rolebinding platform --role=projects --user=platform",
        "create -f -",
        manifest=f"---\n{_APP_PROJECT}",
    )
    runner.say("The project may deploy to web and all below it. A name like web-lookalike counts for nothing.")
    runner.do("platform", "kubectl create -f -", _ARGO_PROJECT)
    runner.sees("platform", _DESTINATIONS, "[web]")
    runner.say("The team adds a namespace, and nobody edits the project.")
    runner.do("webdev", "hedgerow ns create web-pr-7 -n web")
    runner.sees("platform", _DESTINATIONS, "[web web-pr-7]")
    runner.say("It is deleted, and leaves no permission behind.")
    runner.do("webdev", "kubectl -n web delete subnamespace web-pr-7")
    runner.sees("platform", _DESTINATIONS, "[web]")
