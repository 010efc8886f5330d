"""Keeps copies equal to what the planners want. Sharing, the tree and trust all write through it, and it knows none.

How it works
------------

1. A feature's `CopyPlanner` is a pure function from one namespace to the `DesiredObject`s that belong in it. Each has
   its content, its consents and the Decision that allows it. `plans` keeps these lists current.
2. `index` holds them by address, which is a resource, a namespace and a name, and by consent, for status.
3. `reconciler` takes one address at a time. It compares what is wanted there with what is there, and the table in
   `model.copies` says what to do: create, update, delete, leave it alone, or report a conflict.
4. `contents` reads and writes the object. Of a copy it remembers only a digest, so memory does not grow with the data.

A feature that has more to do at such a write, as restarts do, supplies a hook from `hooks`.

Why
---

The key is the address and not the source. Two consents that want one name therefore meet in one place, and a copy that
nobody wants any more is found even if its consent was deleted while the operator was down.

Deleting a copy is a decision too. A namespace's plans are refreshed before anything is done there, and nothing is done
while a cache that they read is not synced. What cannot be read keeps its copies.

Writes are POST, PUT and DELETE with preconditions. Server-side apply costs the API server more, and a copy has only
one owner. Events about a mass withdrawal are written after it, and a repair that someone keeps undoing slows to one a
minute.

`allowance` holds a tenant to its number of copies, and `namespace_limiter` keeps a namespace whose admission is slow
from holding up the others.
"""
