"""A team makes its own namespaces, and its limits come along."""

from hedgerow.demo.stage import Stage


def tell(stage: Stage) -> None:
    stage.title(
        "A self-service namespace tree",
        "dev is admin of the namespace shop, which has a quota and a Pod Security level, and holds nothing else.",
    )
    stage.prepare(
        "create namespace shop",
        "label namespace shop pod-security.kubernetes.io/enforce=restricted",
        "-n shop create quota budget --hard=pods=10",
        "-n shop create rolebinding dev --clusterrole=admin --user=dev",
    )
    stage.say("The team creates namespaces below its own, but cannot take another team's name.")
    stage.do("dev", "hedgerow ns create shop-previews -n shop")
    stage.do("dev", "hedgerow ns create shop-previews-42 -n shop-previews --expires 2h")
    stage.refused("dev", "hedgerow ns create team-a-prod -n shop", 'starts with "shop-"')
    stage.say("Access, limits and Pod Security came along, and are read-only.")
    stage.sees("dev", "kubectl -n shop-previews-42 get quota,rolebindings -o name", "resourcequota/budget")
    stage.refused("dev", "kubectl -n shop-previews-42 delete rolebinding dev", "read-only copy of shop/dev")
    stage.refused("dev", "kubectl -n shop-previews-42 run root --image=busybox", "PodSecurity")
    stage.say("A move takes both owners' consent; here dev is both.")
    stage.do("dev", "hedgerow ns move shop-previews-42 --to shop")
    stage.sees("dev", "hedgerow tree shop", "Moved")
