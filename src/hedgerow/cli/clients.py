"""How `hedgerow who service/NAME` prints its answer."""

from collections.abc import Iterator

from hedgerow.analysis.traffic import Route
from hedgerow.analysis.who.connections import Clients, described_peer
from hedgerow.cli.output import styled
from hedgerow.errors import printable
from hedgerow.model.conditions import counted, some_of

_MOST_NAMED = 10
_MOST_GROUPS = 50


def client_lines(answer: Clients) -> Iterator[str]:
    """Namespaces that can connect in the same way are shown together."""
    count = f"{'at least ' * bool(answer.unread)}{counted(len(answer.routes), 'namespace')}"
    yield styled(printable(f"Pods of {count} can connect to {answer.asked}."), bold=True)
    if answer.open_to_all:
        yield f"It has Pods that no NetworkPolicy isolates, so it is open to all on {', '.join(answer.open_to_all)}."
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, routes in answer.routes.items():
        groups.setdefault(tuple(_sentence(route, ports) for route, ports in routes.items()), []).append(name)
    for sentences, names in list(groups.items())[:_MOST_GROUPS]:
        yield f"\n{styled(printable(some_of(names, _MOST_NAMED)), bold=True)}"
        yield from (f"  {printable(sentence)}" for sentence in dict.fromkeys(sentences))
        pods = [ref.path if names[1:] else ref.name for name in names for ref in answer.pods.get(name, ())]
        yield from [f"  That includes {printable(some_of(pods, _MOST_NAMED))}."] if pods else ()
    if len(groups) > _MOST_GROUPS:
        yield "\nThere are more, which -o yaml lists."
    yield from ["\nAlso admitted, now or later:"] if answer.peers else ()
    for opening, ports in answer.peers.items():
        yield printable(
            f"  {described_peer(opening)}, on {', '.join(ports)}, by the NetworkPolicy {opening.policy.name}"
        )


def _sentence(route: Route, ports: list[str]) -> str:
    pods = f"Pods with {route.pods}" if route.pods.by_key else "All Pods"
    pods += f" and an address in {route.block.cidr}" if route.block else ""
    pods += f" but those with {' or '.join(sorted(map(str, route.unless)))}" if route.unless else ""
    admitted = f", by the NetworkPolicy {route.admitted_by.name}" if route.admitted_by else ""
    let_out = f", let out by their own {route.let_out_by.name}" if route.let_out_by else ""
    return f"{pods}, on {', '.join(ports)}{admitted}{let_out}."
