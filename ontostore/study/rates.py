"""How often one participant, or one address, may ask."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

from fastapi import HTTPException

MOST_KEYS = 50_000


class Rate:
    """A token bucket for each key: `burst` requests at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, key: str) -> None:
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(key, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._per_second)
            self._buckets[key] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > MOST_KEYS:
                self._buckets.popitem(last=False)
        if left < 1:
            wait = math.ceil((1 - left) / self._per_second)
            raise HTTPException(429, f"Too many requests; wait {wait} s.", {"Retry-After": str(wait)})
