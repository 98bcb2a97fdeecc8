"""Counts from infini-gram (Liu et al., 2024), which indexes trillions of tokens of the web."""

from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Annotated

from pydantic import Field

from ontostore.errors import EvidenceError
from ontostore.evidence.hits import Phrase, Surroundings
from ontostore.evidence.hits.infini_gram_client import Client
from ontostore.evidence.hits.options import Options, parsed
from ontostore.evidence.hits.remembered import Keep, Remembered

SERVICE = "https://api.infini-gram.io/"


class ServiceOptions(Options):
    name: str = "v4_dclm-baseline_llama"
    url: Annotated[str | None, Field(pattern=r"^https?://[^/\s]")] = None
    max_requests: Annotated[int, Field(ge=0)] = 50_000
    workers: Annotated[int, Field(ge=1, le=32)] = 4
    timeout: Annotated[float, Field(gt=0, le=3600)] = 30
    retries: Annotated[int, Field(ge=0, le=20)] = 5
    backoff: Annotated[float, Field(ge=0, le=3600)] = 1


class InfiniGram(Remembered):
    def __init__(self, options: ServiceOptions, surroundings: Surroundings) -> None:
        self._options, self._url, self._asked = options, options.url or SERVICE, 0
        super().__init__("infini-gram", (self._url, options.name), surroundings.cache, options.plurals)

    def expect(self, phrases: Iterable[Phrase]) -> str:
        requests = self.unknown(phrases)
        self._check_cap(requests)
        self.doing = f"Asking infini-gram, about {requests:,} requests in all"
        return f"about {requests:,} requests to infini-gram"

    def ask(self, queries: list[str], keep: Keep) -> None:
        self._check_cap(len(queries))
        self._asked += len(queries)
        options, waiting = self._options, iter(queries)
        client = Client(self._url, options.name, options.timeout, options.retries, options.backoff)
        running: dict[Future[int], str] = {}
        pool = ThreadPoolExecutor(options.workers)
        try:
            while True:
                for query in islice(waiting, options.workers - len(running)):
                    running[pool.submit(client.count, query)] = query
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    keep(running.pop(future), future.result())
        finally:
            client.stop()
            pool.shutdown()
            client.close()
            # What came in during a failure or an interrupt is kept too.
            for future, query in running.items():
                if not future.exception():
                    keep(query, future.result())

    def _check_cap(self, more: int) -> None:
        if (total := self._asked + more) > self._options.max_requests:
            raise EvidenceError(
                f"This run needs about {total:,} requests to infini-gram, above the cap of "
                f"{self._options.max_requests:,}; raise min_support or min_count, or allow more with "
                f"--hits infini-gram:{self._options.name},max_requests=N."
            )


def source(argument: str, surroundings: Surroundings) -> InfiniGram:
    return InfiniGram(parsed(argument, ServiceOptions), surroundings)
