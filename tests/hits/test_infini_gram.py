"""infini-gram, against a loopback server."""

import csv
import threading

import pytest

from ontostore import progress
from ontostore.errors import EvidenceError
from ontostore.evidence.hits import Phrase, infini_gram_client
from tests.methods.examples import DATA

QUICK = "infini-gram:plurals=false,backoff=0,retries=2"
PHRASES = [Phrase("animal", " such as ", f"kind {number:02}") for number in range(12)]
FIRST = PHRASES[0]
FAULTS = {
    "server fault": (500, {"error": "Internal server error"}, {}),
    "throttled": (429, b"", {"Retry-After": "0"}),
    "forbidden": (403, {"message": "Forbidden"}, {}),
    "not JSON": (200, b"<html>", {}),
    "no count": (200, {"count": None}, {}),
    "hung up": (None, b"", {}),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_passing_failure_is_retried_and_a_lasting_one_is_never_a_zero(source, service, fault):
    service.hits[str(FIRST)] = 7
    service.fault = lambda query: fault if len(service.queries) <= 5 else None
    with pytest.raises(EvidenceError, match=r"failed 3 times.*resumes"):
        source(QUICK).counts([FIRST])
    assert source(QUICK).counts([FIRST]) == {FIRST: 7}
    assert len(service.queries) == 6


def test_retries_back_off_and_a_refusal_pauses_as_long_as_it_asks(service, monkeypatch):
    faults = iter(
        [
            FAULTS["server fault"],
            FAULTS["server fault"],
            (429, b"", {"Retry-After": "30"}),
            FAULTS["forbidden"],
        ]
    )
    service.fault = lambda query: next(faults, None)
    client, waits = infini_gram_client.Client(service.url, "v4_dclm-baseline_llama", 30, 5, 1), []
    monkeypatch.setattr(infini_gram_client, "monotonic", lambda: 0)
    monkeypatch.setattr(infini_gram_client.random, "uniform", min)
    monkeypatch.setattr(client._stopped, "wait", waits.append)
    assert client.count("dog") == 0
    assert waits == [0, 1, 2, 30, 60]


def test_a_silent_server_times_out(source, service):
    done = threading.Event()
    service.fault = lambda query: done.wait() and FAULTS["hung up"]
    try:
        with pytest.raises(EvidenceError, match=r"no reply in 0\.05 s"):
            source(f"{QUICK},timeout=0.05").counts([FIRST])
    finally:
        done.set()


@pytest.mark.parametrize(
    ("index", "phrase", "message"),
    [
        (",v0_unknown", FIRST, "Invalid index: v0_unknown"),
        ("", Phrase("a" * 1000, " ", "b"), "1000 characters"),
    ],
)
def test_an_error_in_the_request_is_reported_and_not_retried(source, service, index, phrase, message):
    with pytest.raises(EvidenceError, match=message):
        source(QUICK + index).counts([phrase])
    assert len(service.queries) == 1


def test_a_redirect_is_not_followed(source, service):
    service.fault = lambda query: (307, b"", {"Location": service.url + "elsewhere"})
    with pytest.raises(EvidenceError, match="HTTP 307"):
        source(QUICK).counts([FIRST])
    assert len(service.queries) == 1


def test_as_many_requests_run_at_once_as_there_are_workers(source, service):
    together, slots = threading.Barrier(3, timeout=30), threading.Semaphore(3)

    def meet(query):
        if not slots.acquire(blocking=False):
            return 400, {"error": "too many at once"}, {}
        together.wait()
        slots.release()

    service.fault = meet
    assert len(source(f"{QUICK},workers=3").counts(PHRASES)) == len(service.queries) == 12


def test_a_run_resumes_after_an_interrupt_and_asks_nothing_twice(source, service):
    class Interrupting:
        def __init__(self, *_):
            self.steps = iter(range(4))

        def __enter__(self):
            return self.advance

        def __exit__(self, *_):
            return False

        def advance(self, done):
            if next(self.steps, None) == 3:
                raise KeyboardInterrupt

    service.hits = {str(phrase): number for number, phrase in enumerate(PHRASES)}
    token = progress.display.set(Interrupting)
    with pytest.raises(KeyboardInterrupt):
        source(QUICK).counts(PHRASES)
    progress.display.reset(token)
    assert 4 <= len(service.queries) < 12
    assert list(source(QUICK).counts(PHRASES).values()) == list(range(12))
    assert sorted(service.queries) == sorted(service.hits)


def test_each_index_has_counts_of_its_own(source, service):
    sources = source(QUICK), source(f"{QUICK},v4_dolma-v1_7_llama,url={service.url}")
    for opened in sources:
        opened.counts([FIRST])
    assert len(service.queries) == 2
    assert sources[0].digest != sources[1].digest


def test_the_cap_covers_all_stages_together(source, service):
    opened = source(f"{QUICK},max_requests=10")
    opened.counts(PHRASES[:6])
    with pytest.raises(EvidenceError, match="about 12 requests"):
        opened.counts(PHRASES)
    assert len(service.queries) == 6


def test_a_run_is_estimated_first_and_gives_what_a_table_of_the_same_counts_gives(store, service):
    table = DATA / "worked-example-hits.csv"
    with table.open() as file:
        service.hits = {row["phrase"]: int(row["hits"]) for row in csv.DictReader(file)}
    settings = {"min_count": 2, "min_support": 0.1, "min_conf": 0.6}
    store.load(DATA / "worked-example.csv")
    expected = store.extract("ontectas", hits=f"table:{table}", **settings).ontology

    # Six candidates of 14 phrases, and 12 for the pair that a head adds.
    with pytest.raises(EvidenceError, match=r"about 96 requests.*cap of 95"):
        store.extract("ontectas", hits=f"{QUICK},max_requests=95", **settings)
    assert service.queries == []
    assert store.ontology().run == expected.run

    extraction = store.extract("ontectas", hits=QUICK, **settings)
    assert extraction.ontology.edges == expected.edges
    assert ("look-ups", "about 96 requests to infini-gram") in extraction.funnel
    assert len(service.queries) == len(set(service.queries)) == 90
