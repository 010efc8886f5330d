"""What can go wrong between the operator and the API server. Requests and steps set each off, never a clock."""

import asyncio
import json

from tests.support.api import eventually, path_of
from tests.support.proxy import failure, hang_up


class Fault:
    """None at all. `struck` counts how often a subclass did its harm."""

    watch_seconds = 60
    surplus = 0  # creations, and deletions, that it may cost
    unheard = ""
    loses_records = False  # of the audit log, for requests that were under way

    def __init__(self, only=None):
        """`only` picks one of the scenario's writes by its number; otherwise every one is hit."""
        self.stage, self.struck = None, 0
        self._only, self._seen = only, []
        self._step = 0

    def __repr__(self):
        return type(self).__name__

    async def read(self, request, send):
        return await send()

    async def write(self, request, key, commit):
        return await commit()

    async def delivery(self, request):
        """Before each piece of a watch is passed on."""

    def before_step(self, nature):
        self._step += 1

    def after_actions(self):
        pass

    def after_step(self):
        pass

    def after_scenario(self):
        pass

    def is_due(self, key):
        """Once for each request of each step, so that a second attempt gets through."""
        if (self._step, key) in self._seen:
            return False
        self._seen.append((self._step, key))
        due = self._only in (None, len(self._seen) - 1)
        self.struck += due
        return due


class KillBefore(Fault):
    async def write(self, request, key, commit):
        if not self.is_due(key):
            return await commit()
        await asyncio.to_thread(self.stage.kill)
        return hang_up(request)


class KillAfter(Fault):
    async def write(self, request, key, commit):
        response = await commit()
        if response.status < 300 and self.is_due((key, len(self.stage.proxy.committed))):
            await asyncio.to_thread(self.stage.kill)
        return response


class DropReply(Fault):
    async def write(self, request, key, commit):
        response = await commit()
        return hang_up(request) if response.status < 300 and self.is_due(key) else response


class Refuse(Fault):
    """The first attempt at each write and each read."""

    def __init__(self, code):
        super().__init__()
        self._code = code

    def __repr__(self):
        return f"Refuse{self._code}"

    async def read(self, request, send):
        return failure(self._code) if "leases" not in request.path and self.is_due(request.path) else await send()

    async def write(self, request, key, commit):
        return failure(self._code) if self.is_due(key) else await commit()


class FailAfterCommit(Fault):
    async def write(self, request, key, commit):
        response = await commit()
        return failure(504) if response.status < 300 and self.is_due(key) else response


class LateWrite(Fault):
    """The leader dies with a write in flight, which arrives once its successor has finished the step."""

    def __init__(self, only=None):
        super().__init__(only)
        self._in_flight = []

    async def write(self, request, key, commit):
        if not self.is_due(key):
            return await commit()
        self._in_flight.append(commit)
        await asyncio.to_thread(self.stage.kill)
        return hang_up(request)

    def after_step(self):
        self.deliver()

    def deliver(self):
        while self._in_flight:
            self.stage.proxy.call(self._in_flight.pop(0)())


class VeryLateWrite(LateWrite):
    """It arrives after all later steps. No precondition stops a creation, so its successor must undo that."""

    def after_step(self):
        pass

    def after_scenario(self):
        self.surplus = 1
        self.deliver()


class HoldWatch(Fault):
    """One kind's events arrive only after the operator has acted on all others."""

    def __init__(self, kind, relist=False):
        super().__init__()
        self._kind, self._relist = kind, relist

    def __repr__(self):
        return f"{'Hide' if self._relist else 'Hold'}{self._kind}"

    def before_step(self, nature):
        self.unheard = self._kind if nature in ("withdrawal", "recreation") else ""

    async def delivery(self, request):
        while self.unheard and request.path.rpartition("/")[2] == path_of(self._kind).rpartition("/")[2]:
            self.struck += 1
            await asyncio.sleep(0.01)

    def after_actions(self):
        if self.unheard:
            self.stage.settle(self.unheard)
            if self._relist:  # so that it never sees what lay between
                self.stage.proxy.end_watches(_expire)
        self.unheard = ""


async def _expire(request, response):
    await response.write(json.dumps({"type": "ERROR", "object": {"kind": "Status", "code": 410}}).encode() + b"\n")


class ExpireWatches(Fault):
    """Every watch ends in 410 at each step, and the second page of each list that follows has expired too."""

    def before_step(self, nature):
        super().before_step(nature)
        self.stage.proxy.end_watches(_expire)

    async def read(self, request, send):
        return failure(410) if "continue" in request.query and self.is_due(request.path) else await send()


class CutWatches(Fault):
    def after_actions(self):
        async def cut(request, response):
            self.struck += 1
            await response.write(b'{"type":"DELETED","object":{"metadata":{"na')
            hang_up(request)

        self.stage.proxy.end_watches(cut)


class SilenceWatches(Fault):
    """They stay open and deliver nothing."""

    watch_seconds = 2

    def before_step(self, nature):
        async def hang(request, response):
            self.struck += 1
            await asyncio.Event().wait()

        if nature:
            self.stage.proxy.end_watches(hang)


class RestartServer(Fault):
    """The API server is killed just after it committed a write, which it never answers."""

    loses_records = True

    async def write(self, request, key, commit):
        response = await commit()
        if not self.is_due(key):
            return response
        await asyncio.to_thread(self.stage.restart_api_server)
        return hang_up(request)

    def after_actions(self):
        eventually(lambda: self.stage.cluster.admin.list("Namespace", limit=1), 60, OSError)
