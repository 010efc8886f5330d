"""An event loop whose clock jumps instead of waiting."""

import asyncio
import selectors

from hedgerow.kube.queue import Queue


class JumpingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        loop, self.now = self, 0.0

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                loop.now += timeout or 0
                return super().select(0)

        super().__init__(Selector())

    def time(self):
        return self.now


def simulate(work, script, seconds=1000, **options):
    """Returns (time, key) of each start of work."""
    starts = []

    async def recorded(key):
        starts.append((asyncio.get_running_loop().time(), key))
        await work(key)

    async def main():
        queue = Queue("test", recorded, **options)
        running = asyncio.create_task(queue.run())
        await script(queue)
        await asyncio.sleep(seconds)
        running.cancel()

    with asyncio.Runner(loop_factory=JumpingLoop) as runner:
        runner.run(main())
    return starts


async def one_second(key):
    await asyncio.sleep(1)
