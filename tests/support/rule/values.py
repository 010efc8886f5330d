"""A value is in another namespace only if someone who can read it gave it there, and someone there took it."""

from collections import defaultdict
from itertools import filterfalse

from tests.support.rule.record import Violation


def includes(to, line):
    """Whether an Export's `to` includes the first namespace of `line`. The nearest entry decides."""
    if line[0] in to["except"] or line[0] in to["names"]:
        return line[0] not in to["except"]
    nearest = next((name for name in line if name in to["subtreeOf"] or name in to["except"]), None)
    return nearest in to["subtreeOf"] if nearest else to["all"]


def with_descendants(key, spec, to):
    return {**to, "subtreeOf": [*to["subtreeOf"], key.namespace]} if spec["toDescendants"] else to


def _receivers(state, secret, counts, means, is_sure=lambda name, to: True):
    """The namespaces that a Secret is due in, by the consents, the names and the receivers that count."""
    home = secret.namespace
    taking = [(key, body) for key, body in state.of("Import") if body["spec"]["from"] == home and means(body, home)]
    importers = [key.namespace for key, body in taking if counts(key, body)]
    for key, export in state.of("Export", home):
        spec = export["spec"]
        if spec["name"] == secret.name and counts(key, export):
            meant = {
                field: [name for name in spec["to"][field] if means(export, name)] for field in ("names", "subtreeOf")
            }
            to = spec["to"] | meant
            reached = [importer for importer in importers if includes(to, state.line(importer))]
            below = (line for line in map(state.line, state.parents) if home in line[1:] and spec["toDescendants"])
            reached += [line[0] for line in below if includes(with_descendants(key, spec, to), line)]
            yield from (name for name in reached if is_sure(name, to))


def _offers_in(state):
    return state.parents, {key: body["spec"] for key, body in state.of("Export")}


class Values:
    def __init__(self, on_lost_access):
        self._on_lost_access = on_lost_access
        self._copies = set()  # at rest, each with its value
        self._bereft = defaultdict(set)  # by a namespace's UID: the names of its ancestors that were deleted

    def _follow_deletions(self, step):
        """To delete a namespace in `except` must not lift the exception for those that were below it."""
        now = step.now
        for name in filter(step.survives, step.last.parents):
            self._bereft[now.uid("Namespace", "", name)].update(filterfalse(step.survives, step.last.line(name)))

        def outlived_no_exception(name, to):
            return all(self._bereft[now.uid("Namespace", "", each)].isdisjoint(to["except"]) for each in now.line(name))

        return outlived_no_exception

    def check(self, step):
        """Returns how many copies there are. What is agreed must also happen, unless a name has changed hands."""
        now, record = step.now, step.record
        secrets = [(key, body) for key, body in now.of("Secret") if "value" in body.get("data", {})]
        sources = [(key, body["data"]["value"]) for key, body in secrets if record.author_of(body)]
        copies = {(key, body["data"]["value"]) for key, body in secrets if not record.author_of(body)}
        outlived_no_exception = self._follow_deletions(step)

        def due(*conditions):
            found = ((key, value, to) for key, value in sources for to in _receivers(now, key, *conditions))
            return {(key._replace(namespace=to), value) for key, value, to in found}

        def could_by_hand(key, body, state=now):
            writes = key.kind == "Import" or body["spec"]["toDescendants"]
            rights = [("get", "secrets"), *([("create", "secrets")] if writes else [])]
            return self._on_lost_access == "Report" or state.holds(record.author_of(body), key.namespace, *rights)

        def counts(key, body):
            could = could_by_hand(key, body) or (step.moved and could_by_hand(key, body, step.asked))
            return could and not record.is_the_givers(body)

        def surely_counts(key, body):
            held = (
                now.holds(record.author_of(body), key.namespace, (verb, key.resource)) for verb in ("create", "patch")
            )
            return counts(key, body) and could_by_hand(key, body) and (self._on_lost_access == "Report" or any(held))

        def is_plain(body, name):
            return name not in record.changed_hands

        def anyone(*_):
            return True

        def may_stay(key, body):
            return self._on_lost_access != "Suspend" or could_by_hand(key, body) or record.is_the_givers(body)

        allowed, agreed = due(counts, record.means), due(surely_counts, is_plain, outlived_no_exception)
        frozen = {key for key, _ in due(may_stay, anyone)}
        kept = {copy for copy in self._copies if copy[0] in frozen and step.survives(copy[0].namespace)}
        present = {key for key, _ in copies}
        if self._on_lost_access == "Freeze" and _offers_in(now) == _offers_in(step.last):
            for key in sorted(
                {key for key, _ in kept} & {key for key, _ in due(anyone, is_plain, outlived_no_exception)} - present
            ):
                raise Violation(f"{key} was to stay as it was, and is missing")
        self._copies = copies
        for key, _ in sorted(copies - allowed - kept):
            raise Violation(f"{key} holds a value that both sides did not agree on")
        for key, _ in sorted(agreed - copies):
            raise Violation(f"{key} was agreed on, and is missing")
        return len(copies)
