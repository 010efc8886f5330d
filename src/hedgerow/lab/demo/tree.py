"""A team makes its own namespaces, and its restrictions come along."""

from hedgerow.lab.demo.runner import ScenarioRunner


def play(runner: ScenarioRunner) -> None:
    cast = "dev is admin of the namespace shop, which has a quota and a Pod Security level, and holds nothing else."
    runner.title("A self-service namespace tree", cast)
    runner.prepare(
        "create namespace shop",
        "label namespace shop pod-security.kubernetes.io/enforce=restricted",
        "-n shop create quota budget --hard=pods=10",
        "-n shop create rolebinding dev --clusterrole=admin --user=dev",
    )
    runner.say("The team creates namespaces below its own, but cannot take another team's name.")
    runner.do("dev", "hedgerow ns create shop-previews -n shop")
    runner.do("dev", "hedgerow ns create shop-previews-42 -n shop-previews --expires 2h")
    runner.refused("dev", "hedgerow ns create team-a-prod -n shop", 'starts with "shop-"')
    runner.say("Access, Pod Security and other restrictions came along, and are read-only.")
    runner.sees("dev", "kubectl -n shop-previews-42 get quota,rolebindings -o name", "resourcequota/budget")
    runner.refused("dev", "kubectl -n shop-previews-42 delete rolebinding dev", "read-only copy of shop/dev")
    runner.refused("dev", "kubectl -n shop-previews-42 run root --image=busybox", "PodSecurity")
    runner.say("A move takes both owners' consent; here dev is both.")
    runner.do("dev", "hedgerow ns move shop-previews-42 --to shop")
    runner.sees("dev", "hedgerow tree shop", "Moved")
