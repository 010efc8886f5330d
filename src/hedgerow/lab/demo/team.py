"""A team's first day and last day."""

from hedgerow.lab.demo.runner import ScenarioRunner


def play(runner: ScenarioRunner) -> None:
    runner.title("A team, from its first day to its last", "admin runs the cluster. kim holds nothing yet.")
    runner.teams(billing="bill")
    runner.say("One command gives the team a root, owners, a budget and network isolation.")
    runner.do("admin", "hedgerow team create games --owner user:kim --quota pods=2 --isolate")
    runner.say("The team makes a preview. More namespaces do not make more budget.")
    runner.do("kim", "hedgerow ns create games-pr-7 -n games --ttl 72h")
    runner.sees("kim", "kubectl -n games-pr-7 run one --image=game", "created")
    runner.do("kim", "kubectl -n games run two --image=game")
    runner.refused("kim", "kubectl -n games run three --image=game", "exceeded quota: budget")
    runner.say("It sees its own namespaces and no others, and extends the preview.")
    runner.sees("kim", "hedgerow ns list", "games-pr-7")
    runner.do("kim", "hedgerow ns renew games-pr-7")
    runner.say("On the last day, the admin first sees who depends on the team.")
    runner.prepare("-n games create secret generic scores --from-literal=token=x")
    runner.do("admin", "hedgerow share scores -n games --to billing")
    runner.sees("admin", "hedgerow team delete games --dry-run", "secrets/scores in billing loses")
    runner.do("admin", "hedgerow team delete games --yes")
