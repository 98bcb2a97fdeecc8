"""What every source of real counts must do."""

import pytest

from ontostore.errors import InputError
from ontostore.evidence.hits import Phrase

TEXTS = ["Animals such as dogs bark.", "An animal such as dog.", "The dogs' tails wag.", "A dog's tail wags."]
EXPECTED = {
    Phrase("animal", " such as ", "dog"): 2,
    Phrase("dog", " such as ", "animal"): 0,
    Phrase("dog", "'s ", "tail"): 2,
}


@pytest.fixture(params=["table", "corpus", "items", "infini-gram"])
def specification(request, tmp_path, service):
    (tmp_path / "table").write_text("phrase,hits\nanimal such as dog,2\ndog's tail,2\n")
    (tmp_path / "corpus").write_text(" ".join(TEXTS))
    service.hits = dict.fromkeys(
        ["animals such as dogs", "animal such as dog", "dogs' tails", "dog's tail"], 1
    )
    return request.param + (f":{tmp_path / request.param}" if request.param in ("table", "corpus") else "")


def test_each_phrase_gets_its_count_in_either_number(source, specification):
    opened = source(specification, TEXTS)
    assert opened.counts([]) == {}
    assert opened.counts(EXPECTED.keys()) == opened.counts(list(EXPECTED)) == EXPECTED
    assert opened.digest == source(specification, TEXTS).digest


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("google", "not a hit source"),
        ("corpus", "not a hit source"),
        ("infini-gram:workers=0", "workers=0 is not allowed"),
        ("infini-gram:cap=5", "the options are .*max_requests"),
    ],
)
def test_a_wrong_name_or_option_is_explained(source, given, message):
    with pytest.raises(InputError, match=message):
        source(given)
