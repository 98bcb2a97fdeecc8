"""One count from an infini-gram server, with retries. Threads share a client, and pause together."""

import random
import threading
from time import monotonic

import requests

from ontostore.errors import EvidenceError

# The service publishes no rate limit, so a refusal gets a long pause: this many times the back-off.
REFUSAL_PAUSE = 60
LONGEST_PAUSE_SECONDS = 600
_REFUSALS = (403, 429)
_RESUME = "Counts so far are kept, so the same command resumes."


class _Passing(Exception):
    """A failure that another try may not meet."""


class Client:
    def __init__(self, url: str, index: str, timeout: float, retries: int, backoff: float) -> None:
        self._url, self._index, self._timeout, self._retries, self._backoff = (
            url,
            index,
            timeout,
            retries,
            backoff,
        )
        self._sessions: dict[int, requests.Session] = {}
        self._stopped = threading.Event()
        self._paused_until = 0.0

    def stop(self) -> None:
        """End every wait for a retry."""
        self._stopped.set()

    def close(self) -> None:
        for session in self._sessions.values():
            session.close()

    def count(self, query: str) -> int:
        delay, cause = 0.0, "it was stopped"
        for attempt in range(self._retries + 1):
            if self._stopped.wait(min(LONGEST_PAUSE_SECONDS, max(delay, self._paused_until - monotonic()))):
                break
            try:
                return self._count_in(self._post(query), query)
            except _Passing as failure:
                delay, cause = self._backoff * 2**attempt * random.uniform(1, 1.5), str(failure)
        raise EvidenceError(
            f"infini-gram at {self._url} failed {self._retries + 1} times ({cause}); check the connection, "
            f"or try later. {_RESUME}"
        )

    def _post(self, query: str) -> requests.Response:
        if (thread := threading.get_ident()) not in self._sessions:
            self._sessions[thread] = requests.Session()
        body = {"index": self._index, "query_type": "count", "query": query}
        try:
            # A redirect would send tags to a host that the user did not name.
            return self._sessions[thread].post(
                self._url, json=body, timeout=self._timeout, allow_redirects=False
            )
        except requests.Timeout as error:
            raise _Passing(f"no reply in {self._timeout:g} s") from error
        except requests.RequestException as error:
            raise _Passing("no connection") from error

    def _count_in(self, response: requests.Response, query: str) -> int:
        status = response.status_code
        if status in _REFUSALS:
            asked = response.headers.get("Retry-After", "")
            pause = int(asked) if asked.isdecimal() else REFUSAL_PAUSE * self._backoff
            self._paused_until = max(self._paused_until, monotonic() + pause)
        if status in (*_REFUSALS, 408) or status >= 500:
            raise _Passing(f"HTTP {status}")
        try:
            reply = response.json()
        except ValueError:
            reply = None
        reply = reply if isinstance(reply, dict) else {}
        # Faults in a query come with status 200.
        if status != 200 or "error" in reply:
            reason = " ".join(str(reply.get("error", f"HTTP {status}")).split())[:200]
            fix = "leave that tag out" if status == 200 else f"check the index, {self._index}, and the url"
            raise EvidenceError(f"infini-gram refused {query[:60]!r} ({reason}); {fix}. {_RESUME}")
        if type(count := reply.get("count")) is not int or count < 0:
            raise _Passing("its reply holds no count")
        return count
