"""How long work stops when the leader is stopped, or killed."""

import random
import time
from statistics import median

from bench.tools import ROUNDS, Figure, seconds_until
from tests.support.pair import Pair
from tests.support.replicas import two_replicas


def measure(cluster):
    pair = Pair(cluster)
    pair.share()
    for how, target in (("stopping", 1), ("killing", 12.1)):
        times = []
        for value in (f"{how}-{number}" for number in range(ROUNDS)):
            with two_replicas(cluster) as (leader, _):
                time.sleep(random.uniform(0, 2))  # anywhere between two renewals
                started = time.perf_counter()
                leader.stop(grace_seconds=15 * (how == "stopping"))
                pair.owner.rotate(pair.home, "db", password=value)
                times.append(seconds_until(lambda wanted=value: pair.values() == {"password": wanted}, started, 0.02))
        yield Figure(f"from {how} the leader to the next rotation arriving", median(times), "s", target)
