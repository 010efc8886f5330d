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
    return {**to, "subtreeOf": [*to["subtreeOf"], key.namespace]} if spec.get("toDescendants") else to


def as_meant(offer, means):
    """Its `to`, without the names that have other holders than its writer had in mind."""
    to = offer["spec"]["to"]
    return to | {field: [name for name in to[field] if means(offer, name)] for field in ("names", "subtreeOf")}


def receivers(state, source, mode, counts, means, is_sure=lambda name, to: True, needs_import=True):
    """The namespaces that `source` is due in, by the consents, the names and the receivers that count."""
    home = source.namespace
    asking = ((key, body) for key, body in state.of("Import") if body["spec"]["resource"] == source.resource)
    taking = [(key, body) for key, body in asking if body["spec"]["from"] == home and means(body, home)]
    importers = [key.namespace for key, body in taking if counts(key, body)] if needs_import else state.parents
    for key, export in state.of("Export", home):
        spec = export["spec"]
        is_of_source = (spec["mode"], spec["resource"], spec["name"]) == (mode, source.resource, source.name)
        if is_of_source and counts(key, export):
            to = as_meant(export, means)
            reached = [importer for importer in importers if includes(to, state.line(importer))]
            below = (line for line in map(state.line, state.parents) if home in line[1:] and spec["toDescendants"])
            reached += [line[0] for line in below if includes(with_descendants(key, spec, to), line)]
            yield from (name for name in reached if is_sure(name, to))


def _values_in(state):
    return {(key, body["data"]["value"]) for key, body in state.of("Secret") if "value" in body.get("data", {})}


class Values:
    """It follows Secrets. What else takes an Export and an Import overrides the first methods."""

    mode, leaked = "Copy", "holds a value that both sides did not agree on"

    def __init__(self, on_lost_access):
        self._on_lost_access = on_lost_access
        self._copies = self._usable = set()  # at rest, each with its value
        self._bereft = defaultdict(set)  # by a namespace's UID: the names of its ancestors that were deleted

    def sources(self, step):
        return {(key, value) for key, value in _values_in(step.now) if step.record.author_of(step.now.get(*key))}

    def copies(self, step):
        """What the operator has let cross, each under the key that its source would have in the receiver."""
        return _values_in(step.now) - self.sources(step)

    def usable(self, step, copies):
        return copies

    def terms(self, state):
        """While these stay the same, so does what is frozen."""
        return state.parents, {key: body["spec"] for key, body in state.of("Export")}

    def needs(self, key, body):
        """The rights by which a consent's author could do the same by hand."""
        writes = key.kind == "Import" or body["spec"]["toDescendants"]
        return [(verb, body["spec"]["resource"]) for verb in ("get", "create")[: 1 + writes]]

    def is_unhindered(self, step, key, body):
        return True

    def keeps(self, step, name):
        """Whether what is frozen for that namespace may still be there."""
        return step.survives(name)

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
        sources, copies = self.sources(step), self.copies(step)
        outlived_no_exception = self._follow_deletions(step)

        def due(*conditions):
            found = ((key, value, to) for key, value in sources for to in receivers(now, key, self.mode, *conditions))
            return {(key._replace(namespace=to), value) for key, value, to in found}

        def could_by_hand(key, body, state=now):
            rights = self.needs(key, body)
            return self._on_lost_access == "Report" or state.holds(record.author_of(body), key.namespace, *rights)

        def counts(key, body):
            could = could_by_hand(key, body) or (step.moved and could_by_hand(key, body, step.asked))
            return could and not record.is_the_givers(body)

        def surely_counts(key, body):
            held = (
                now.holds(record.author_of(body), key.namespace, (verb, key.resource)) for verb in ("create", "patch")
            )
            is_held = self._on_lost_access == "Report" or (any(held) and self.is_unhindered(step, key, body))
            return counts(key, body) and could_by_hand(key, body) and is_held

        def is_plain(body, name):
            return name not in record.changed_hands

        def anyone(*_):
            return True

        def may_stay(key, body):
            return self._on_lost_access != "Suspend" or could_by_hand(key, body) or record.is_the_givers(body)

        allowed, agreed = due(counts, record.means), due(surely_counts, is_plain, outlived_no_exception)
        frozen = {key for key, _ in due(may_stay, anyone)}
        kept = {copy for copy in self._copies if copy[0] in frozen and self.keeps(step, copy[0].namespace)}
        usable = self.usable(step, copies)
        present = {key for key, _ in usable}
        if self._on_lost_access == "Freeze" and self.terms(now) == self.terms(step.last):
            for key in sorted(
                {key for key, _ in kept & self._usable}
                & {key for key, _ in due(anyone, is_plain, outlived_no_exception)} - present
            ):
                raise Violation(f"{key} was to stay as it was, and is missing")
        self._copies, self._usable = copies, usable
        for key, _ in sorted(copies - allowed - kept):
            raise Violation(f"{key} {self.leaked}")
        for key, _ in sorted(agreed - usable):
            raise Violation(f"{key} was agreed on, and is missing")
        return len(copies)
