"""Every right comes from someone who held it, and who meant it for that subject in that namespace."""

from collections import defaultdict

from tests.support.rule.record import TREE_SELECT, flows, require, uid
from tests.support.rule.state import ADMIN, rights_in, subjects_of


def check(step, movers):
    """`movers` has the users who may have moved each namespace. Returns how many bindings are inherited."""
    _check_moves(step, movers)
    _check_new_namespaces(step)
    _check_roles(step.now, step.record)
    return _check_bindings(step.now, step.record)


def _check_moves(step, movers):
    """A move gives no right in a namespace that its mover did not hold there."""
    for top, users in movers.items():
        for (subject, name), held in step.now.rights.items():
            if name in step.last.parents and top in step.last.line(name) and step.survives(name):
                gained = held - step.asked.rights.get((subject, name), set())
                is_given = any(step.asked.holds(user, name, *gained) for user in users)
                require(is_given, f"{subject} gained a right in {name} that its mover did not hold")


def _check_new_namespaces(step):
    """Whoever makes a namespace runs its accounts and Pods. Only a cluster admin may so take what was another's."""
    now, record = step.now, step.record
    for name, parent in now.parents.items():
        subns = now.get("SubNamespace", parent, name)
        if step.survives(name) or subns is None or any(write.user == ADMIN for write in record.writes[uid(subns)]):
            continue
        was_reused = any(not tenure.continues(record.earlier[name][0]) for tenure in record.earlier[name][:-1])
        for key, body in (*now.of("RoleBinding"), *now.of("NetworkPolicy")):
            require(record.means(body, name) or was_reused, f"{name} has the use of {key}, which was for another")


def _check_bindings(now, record):
    granted, inherited = defaultdict(set), 0
    lines = list(map(now.line, now.parents))
    for key, binding in now.of("RoleBinding"):
        role = now.role_of(binding)
        if not (role and record.author_of(binding)) or record.is_the_givers(binding):
            continue
        written_for = record.writes[uid(binding)][0].before.role_of(binding)
        if not record.author_of(role) and (written_for and uid(written_for)) != uid(role):
            continue  # the Role was inherited after the binding was written
        for line in lines:
            is_heir = key.namespace in line[1:] and flows(binding, line) and flows(role, line)
            heirs = _passed_down(now, binding, line) if is_heir else []
            for subject in subjects_of(binding) if line[0] == key.namespace else heirs:
                granted[subject, line[0]] |= rights_in(role)
            if heirs and binding["roleRef"]["kind"] == "ClusterRole":
                require(now.get(key.kind, line[0], key.name), f"{line[0]} does not inherit {key}")
                inherited += 1
    for (subject, namespace), held in now.rights.items():
        extra = sorted(held - granted[subject, namespace]) if namespace else []
        require(not extra, f"{subject} has a right in {namespace} that nobody granted: {extra[:1]}")
    return inherited


def _passed_down(now, binding, line):
    """The accounts of another tree get nothing below, unless the binding says where it flows."""
    says_where = TREE_SELECT in binding["metadata"].get("annotations", {})
    homes = (subject.get("namespace") for subject in binding.get("subjects") or ())
    return [
        subject
        for subject, home in zip(subjects_of(binding), homes, strict=True)
        if says_where or not home or (now.line(home)[-1] if home in now.parents else home) == line[-1]
    ]


def _check_roles(now, record):
    for key, role in now.of("Role"):
        line = now.line(key.namespace)
        sources = filter(None, (now.get("Role", name, key.name) for name in line))
        meant = [source for source in sources if record.author_of(source) and (source is role or flows(source, line))]
        require(rights_in(role) in map(rights_in, meant), f"{key} holds a right that nobody granted")
