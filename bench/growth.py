"""Whether a command's processor time grows no faster than its input, and how many requests a tenant's `tree` makes."""

import json
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

from bench import growth_inputs as estates
from bench.tools import ROUNDS, Figure, quiet, send
from tests.support.api import eventually, manifest
from tests.support.command import as_user, counted_requests, hedgerow
from tests.support.family import Family

SMALL, LARGE = 200, 2000
MOST_GROWTH = 12
BRANCHES, LEAVES = 10, 50

COMMANDS = {
    "map": "map FILE -o json",
    "diff": "diff FILE --offline -o json",
    "diff --base": "diff FILE --base HALF --offline -o json",
    "who secret": "who secret/db FILE -n ns-0 -o json",
    "who service": "who service/db FILE -n ns-0 -o json",
    "who --subject": "who --subject user:owner-of-ns-0 FILE -o json",
    "convert": "convert FILE -o json",
    "convert --from usage": "convert FILE --from usage -o json",
    "audit": "audit FILE -o json",
}
CASES = {
    estates.by_label: ("map", "who --subject"),
    estates.trees: ("map", "diff"),
    estates.teams: ("diff --base",),
    estates.copies: ("who secret",),
    estates.vault: ("map",),
    estates.hub: ("diff",),
    estates.grants: ("audit",),
    estates.importer: ("who --subject",),
    estates.bindings: ("who secret",),
    estates.policies: ("who service",),
    estates.crowded: ("audit",),
    estates.hosts: ("convert --from usage",),
    estates.references: ("audit", "convert"),
    estates.other_copiers: ("convert",),
    estates.patterns: ("convert",),
    estates.hnc: ("convert",),
    estates.tenants: ("convert",),
}


def written(folder, estate, size):
    lines = [json.dumps(body) for body in estate(size)]
    files = {}
    for word, kept in (("FILE", lines), ("HALF", lines[: len(lines) // 2])):
        files[word] = folder / f"{estate.__name__}-{size}-{word.lower()}.json"
        files[word].write_text("\n".join(kept))
    return files


def processor_seconds(command, files):
    started = time.process_time()
    result = hedgerow(*(files.get(word, word) for word in COMMANDS[command].split()), expect=None)
    seconds = time.process_time() - started
    assert result.returncode in (0, 1) and json.loads(result.stdout), result.stderr
    return seconds


def in_a_fork(function, *arguments):
    """Each run begins with all that start-up loads, and with nothing that another run has cached."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(function, *arguments).result()


def measure_files(folder):
    for estate, commands in CASES.items():
        tiny, small, large = (written(folder, estate, size) for size in (4, SMALL, LARGE))
        for command in commands:
            processor_seconds(command, tiny)
            few = sum(in_a_fork(processor_seconds, command, small) for _ in range(ROUNDS)) / ROUNDS
            many = in_a_fork(processor_seconds, command, large)
            yield Figure(f"{command} of {estate.__name__}, size {SMALL}", few, "s")
            yield Figure(f"  size {LARGE:,}", many, "s")
            yield Figure("  ratio", many / few, "x", MOST_GROWTH)


def measure_tree(cluster):
    family = Family(cluster)
    branches = [family.child(str(number)) for number in range(BRANCHES)]
    leaves = [manifest("SubNamespace", name, f"{name}-{number}") for name in branches for number in range(LEAVES)]
    send(cluster, "POST", leaves)
    size = 1 + BRANCHES + len(leaves)
    eventually(lambda: len(as_user(cluster, family.owner, "tree", "-o", "name").stdout.split()) == size, 600)
    quiet(cluster)
    with counted_requests() as requests:
        as_user(cluster, family.owner, "tree")
    yield Figure(f"requests of a team's owner for a tree of {size} namespaces", len(requests), "", 30)


def measure(cluster):
    with cluster.operator_stopped():
        yield from measure_files(cluster.lab.folder.parent)
    yield from measure_tree(cluster)
