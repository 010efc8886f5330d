"""Every decision about consent and rights is made here.

How it works
------------

A question is a function of a `Snapshot`, such as "does this Export reach that namespace?". The answer is a `Decision`:

    Allow     It names the versions of the objects that it rests on.
    Deny      It has a reason, a message and the way out.
    Unknown   Something could not be read. It grants nothing and removes nothing.

`a & b` needs both: Deny wins over Unknown, and Unknown over Allow. A Decision has no truth value, so the caller has to
say whether it means `allowed` or `denied`.

Three kinds of caller ask the same functions. Admission asks before an object is stored, planners ask whenever something
that they read changes, and the command line asks about files or about a cluster that it has listed. So `why`, `diff`
and `audit` cannot disagree with the operator.

The Writer takes no change without its grounds. Those are an Allow, or for a write that needs nobody's consent, such as
a status, a `Housekeeping` reason. Taking a copy away needs an Allow too, from `withdrawals`.

Why
---

Anyone can refuse, but only `allow` makes an Allow, and an import contract keeps that module to this package. A Decision
that is made anywhere else, or is left at its default, is Unknown. To review who may do what, read this package.

Nothing here does I/O or reads a clock. Where only the API server knows the answer, as for a user's rights, the caller
passes in an authorizer. That makes each rule a table in a unit test.

Where to look
-------------

    What an author must hold      effects, acts, tree_acts, given_roles, restrictions, access, authors, deputies, rbac
    Which namespaces take part    namespaces, names, tree, inheritance, arrivals, lifetimes, budgets, limits
    Copies                        exports, bundles, workloads, withdrawals
    Traffic                       connections, closures, isolation, openings
    Other operators               references, referents, policies, grants, projects
    Installs                      installs, escalation, least, retention, hosts
"""
