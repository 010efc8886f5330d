"""Standing shares: a budget holds whether or not the webhook answers, and all of it can be used."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from hedgerow.api.labels import BUDGET, BUDGETS, MANAGED, SHARE
from hedgerow.api.quota import Budget
from hedgerow.authz.budgets import may_charge
from hedgerow.kube.objects import ResourceQuota
from hedgerow.model.ledger import Ledger, encoded, share_of

LIMIT = 12
OF_THE_TEAM = Budget("team", "uid", "budget", {"pods": str(LIMIT)})


class Team:
    def __init__(self):
        self.ledger, self.quotas = Ledger(), {}
        for name in "abcd":
            self.store(name, 0, {})

    def store(self, name, pods, share):
        annotations = {BUDGETS: msgspec.json.encode([OF_THE_TEAM]).decode(), SHARE: encoded(share)}
        metadata = {"namespace": name, "name": "q", "labels": {BUDGET: "true", MANAGED: "tree"}}
        status = {"hard": OF_THE_TEAM.hard, "used": {"pods": str(pods)}}
        quota = msgspec.convert({"metadata": {**metadata, "annotations": annotations}, "status": status}, ResourceQuota)
        self.ledger.changed(self.quotas.get(name), quota)
        self.quotas[name] = quota

    def used(self, name):
        return int(self.quotas[name].status.used["pods"])

    def share(self, name):
        return share_of(self.quotas[name]).get("pods", 0) // 1000

    def ask_the_webhook(self, name, pods):
        while (charge := may_charge(self.ledger, self.quotas[name], {"pods": pods * 1000}, ())).short:
            other = next(self.ledger.idle(*charge.short[0], self.quotas[name].ref)).namespace
            self.store(other, self.used(other), {"pods": self.used(other) * 1000})
        if charge.decision.allowed:
            self.store(name, pods, charge.share)


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, LIMIT), st.booleans()), max_size=40))
def test_the_shares_never_pass_the_budget_and_the_webhook_refuses_only_what_would(steps):
    team = Team()
    for name, pods, is_up in steps:
        fits = pods + sum(team.used(quota) for quota in team.quotas if quota != name) <= LIMIT
        if pods <= team.share(name):
            team.store(name, pods, share_of(team.quotas[name]))
        elif is_up:
            team.ask_the_webhook(name, pods)
        assert team.used(name) == pods or not (is_up and fits)
        assert all(team.used(quota) <= team.share(quota) for quota in team.quotas), "a Pod can be replaced"
        assert sum(map(team.share, team.quotas)) * 1000 == team.ledger.total(OF_THE_TEAM).held["pods"] <= LIMIT * 1000
