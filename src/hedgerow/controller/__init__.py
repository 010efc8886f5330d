"""Runs pure planners against live caches, and makes the writes that they ask for. It knows no feature.

How it works
------------

    watch -> cache -> runner -> plan -> apply -> writer -> API server
                        ^        |
                        +-tracker+

1. `cache` keeps one informer for each resource. Every replica has it, because admission reads it too.
2. On the leader, each `Reconciler` has a `Runner`, which queues keys fairly by tenant. A reconciler gets a key, never
   an event, so a missed or repeated event does no harm.
3. The runner waits until the reconciler's `inputs` are synced, and calls `plan` with a `Snapshot`. The `tracker` notes
   each object, index and moment in time that the plan read, and queues the key again when one of them changes.
4. `apply` hands each change to the `Writer`, together with the Decision that allows it.
5. The Writer asks the API server whether the versions that the Decision rests on are still current (`recheck`), and
   whether the consent's author still holds what it needs (`author_recheck`). Then it writes, and puts the reply into
   the cache ahead of the watch.
6. What came of it is the key's outcome. Status planners read outcomes, and `status` writes only what differs.

Why
---

No feature maps events to keys by hand, so none can forget a dependency, and an event costs only what it affects.

Two watches have no order between them. Without step 5, a new value of a Secret could overtake the withdrawal of
consent that came before it.

A cache that is not synced is not an empty one. Its keys wait, so an outage never looks as if everything was deleted.

All that a leader knows is in the cluster. The next one starts from the caches alone, with a new `LeaderContext`.

Tenants share one event loop. So `derived` values are computed again in their tenant's turn, long jobs go to
`background`, and `sources` holds bodies only within a tenant's limit.
"""
