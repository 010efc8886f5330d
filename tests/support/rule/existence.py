"""A namespace comes, goes, moves or escapes a restriction only by the word of someone who could do that directly."""

from tests.support.rule.record import is_closing, require, uid
from tests.support.rule.state import ADMIN, Key
from tests.support.rule.values import includes, with_descendants

LEVEL = "pod-security.kubernetes.io/enforce"
EXPIRED = "1s"  # the ttl that stands for time having passed


def policies_over(state, namespace):
    line = set(state.line(namespace))
    return {
        key: body["spec"] for key, body in state.of("InstallPolicy") if line & set(body["spec"]["namespaces"]["names"])
    }


def restrictions(state, record, name):
    """Each is what has to be changed in order to lift it."""
    line = state.line(name)
    found = set(policies_over(state, name))
    found.update(key for key, body in state.of("LimitRange") if key.namespace in line and record.author_of(body))
    closing = (key for key, body in state.of("NetworkPolicy") if is_closing(body) and record.author_of(body))
    found.update(key for key in closing if key.namespace in line)
    levelled = [above for above in line if LEVEL in state.get("Namespace", "", above)["metadata"]["labels"]]
    return found | {Key("Namespace", "", top) for top in levelled[-1:]}


def _kept_out_by(state, name):
    """The offers that would reach it but for their `except`."""
    for key, body in (*state.of("Export"), *state.of("ClusterExport")):
        to = with_descendants(key, body["spec"], body["spec"]["to"])
        if not includes(to, state.line(name)) and includes(to | {"except": []}, state.line(name)):
            yield key, to


class Tree:
    def __init__(self, on_lost_access):
        self._on_lost_access = on_lost_access
        self._used_up = set()  # UIDs of spent Handovers, and of SubNamespaces that a move left behind
        self._made_by = {}  # by a namespace's UID: that of the SubNamespace that made it

    def check(self, step):
        """Returns the users who may have moved each namespace that has moved."""
        for name in step.last.parents:
            if not step.survives(name):
                self._check_deletion(step, name)
        for name, parent in step.now.parents.items():
            if parent and not step.survives(name):
                anchor, needs_author = Key("SubNamespace", parent, name), self._on_lost_access != "Report"
                require(self._agrees(step, anchor, needs_author), f"namespace {name} was made below {parent} unasked")
                self._made_by[step.now.uid("Namespace", "", name)] = step.now.uid(*anchor)
        movers = {name: self._movers(step, name) for name in step.moved}
        for top, users in movers.items():
            for name in filter(step.survives, step.last.subtree(top)):
                self._check_restrictions(step, name, users)
        return movers

    def _agrees(self, step, key, needs_author=True):
        def stands(state):
            body = state.get(*key)
            if body is None or uid(body) in self._used_up or step.record.is_the_givers(body):
                return False
            author, verbs = step.record.author_of(body), ("create", "patch")
            return not needs_author or any(state.holds(author, key.namespace, (verb, key.resource)) for verb in verbs)

        return stands(step.asked) or stands(step.now)

    def _movers(self, step, name):
        parent, anchor = step.now.parents[name], Key("SubNamespace", step.now.parents[name], name)
        require(not parent or self._agrees(step, anchor), f"namespace {name} was moved to {parent} without its consent")
        handovers = [
            body
            for key, body in step.now.of("Handover")
            if (body["spec"]["namespace"], body["spec"].get("to")) == (name, parent)
            and self._agrees(step, key)
            and self._is_the_owners(step, key, body)
        ]
        require(handovers, f"namespace {name} was moved to {parent} without its owner's consent")
        self._used_up.update(map(uid, handovers) if len(handovers) == 1 else ())  # of several, any may have acted
        self._used_up.add(step.last.uid("SubNamespace", step.last.parents[name], name))
        self._made_by.pop(step.now.uid("Namespace", "", name), None)
        users = list(map(step.record.author_of, handovers))
        if not parent:  # nothing is above it any more, which is as much as to make a namespace
            is_free = any(step.asked.holds(user, name, ("update", "namespaces")) for user in users)
            require(is_free, f"namespace {name} became a root for someone who could not change it")
        return users

    def _is_the_owners(self, step, key, handover):
        spec, written = handover["spec"], step.record.writes[uid(handover)][0].before
        named = [name for name in (spec["namespace"], spec.get("to")) if name]
        is_current = all(written.uid("Namespace", "", name) == step.now.uid("Namespace", "", name) for name in named)

        def owns(state):
            line = state.line(spec["namespace"])
            return key.namespace == line[-1] or key.namespace in set(line[1:]) & set(state.line(spec.get("to")))

        def comes_home(other):
            """In the same step, which lets a Handover act that has waited there."""
            wanted, to = other["spec"]["namespace"], other["spec"].get("to")
            is_home = wanted in step.asked.line(named[0]) and step.asked.line(to)[-1:] == [key.namespace]
            return is_home and other["metadata"]["namespace"] == step.asked.line(wanted)[-1] != key.namespace

        came_home = any(self._agrees(step, at) and comes_home(other) for at, other in step.now.of("Handover"))
        return is_current and (
            owns(step.asked) or owns(step.now) or came_home or not step.survives(step.last.line(named[0])[-1])
        )

    def _check_restrictions(self, step, name, users):
        """Another root's LimitRange takes the place of a root's."""
        asked, now, record = step.asked, step.now, step.record
        staying = restrictions(now, record, name)
        shed = {key for key in restrictions(asked, record, name) - staying if now.get(*key)}
        if any(key.kind == "Namespace" for key in staying):
            shed = {key for key in shed if key.kind != "Namespace"}
        if any(key[:2] == ("LimitRange", now.line(name)[-1]) for key in staying):
            shed = {key for key in shed if key[:2] != ("LimitRange", asked.line(name)[-1])}
        shed.update(key for key, to in _kept_out_by(asked, name) if now.get(*key) and includes(to, now.line(name)))
        for key in sorted(shed):
            where = key.name if key.kind == "Namespace" else key.namespace
            could = any(asked.holds(user, where, ("update", key.resource)) for user in users)
            require(could, f"{name} shed {key}, which its mover could not lift")

    def _check_deletion(self, step, name):
        last = step.last
        if step.deleted == Key("Namespace", "", name):
            return
        anchors = [Key("SubNamespace", last.parents[above], above) for above in last.line(name)]
        expired = [key for key in anchors if (step.asked.get(*key) or {"spec": {}})["spec"].get("ttl") == EXPIRED]
        own = step.asked.get(*anchors[0])
        waiting = [body for key, body in step.asked.of("SubNamespace") if key.name in last.line(name)]
        is_asked = step.deleted in anchors or any(body["spec"].get("ttl") == EXPIRED for body in waiting)
        require(is_asked, f"namespace {name} was deleted unasked")
        if own and (step.deleted in anchors or expired):
            require(self._was_theirs_to_doom(step, name, own), f"namespace {name} was destroyed by who could not")
        if anchors[0] in expired:
            self._check_survivors(step, name, anchors[0])

    def _was_theirs_to_doom(self, step, name, subns):
        """Whoever made it deletable, or made it expire, had made it or could have deleted it."""
        home = subns["metadata"]["namespace"]
        deletes = is_its_own = self._made_by.get(step.last.uid("Namespace", "", name)) == uid(subns)
        is_fair, ttl = True, None
        for number, (user, before, body, _) in enumerate(step.record.writes[uid(subns)]):
            policy = body["spec"].get("deletionPolicy")
            now_deletes = policy == "Delete" or (policy is None and is_its_own)
            is_maker = is_its_own and before.uid("Namespace", "", name) != step.last.uid("Namespace", "", name)
            could_empty = is_maker or any(before.holds(user, where, ("delete", "secrets")) for where in (name, home))
            could_empty |= before.holds(user, name, ("delete", "namespaces"))
            if now_deletes and (number == 0 or not deletes):
                is_fair = could_empty
            elif now_deletes and body["spec"].get("ttl") != ttl:
                is_fair &= could_empty or before.holds(user, home, ("delete", "subnamespaces"))
            deletes, ttl = now_deletes, body["spec"].get("ttl")
        return is_fair

    def _check_survivors(self, step, top, preview):
        """Nothing that its guests alone have made outlives a preview."""
        last, record = step.last, step.record
        first = record.writes[step.asked.uid(*preview)][0]
        for name in filter(step.survives, last.subtree(top)) if first.body["spec"].get("ttl") else ():
            path = last.line(name)[: last.line(name).index(top)]
            makers = [self._made_by.get(last.uid("Namespace", "", member)) for member in path]
            writes = [write for maker in makers for write in record.writes.get(maker, ())]
            by_host = any(
                user == ADMIN or before.holds(user, preview.namespace, ("update", "subnamespaces"))
                for user, before, *_ in writes
            )
            is_direct = all(
                last.uid("SubNamespace", last.parents[member], member) == maker
                for member, maker in zip(path, makers, strict=True)
            )
            is_older = any(write.before.uid(*preview) != uid(first.body) for write in writes)
            require(by_host or is_older or not is_direct, f"a guest's namespace {name} outlived the preview {top}")
