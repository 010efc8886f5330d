"""glibc keeps freed connection buffers between live blocks, which looks like a leak."""

import asyncio
import ctypes

_EVERY_SECONDS = 30


async def trim_heap() -> None:
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # other C libraries have none, and need none
    while trim:
        await asyncio.sleep(_EVERY_SECONDS)
        trim(0)
