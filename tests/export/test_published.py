import pytest
from rdflib import PROV, RDFS

from ontostore.files import shipped
from tests.export.checkers import parse
from tests.export.published import contents
from tests.export.readback import OS


@pytest.mark.parametrize("name", contents())
def test_the_generated_files_are_fresh(name):
    on_disk = (shipped("ontologies") / name).read_bytes()
    assert on_disk == contents()[name], "Run: python -m tests.export.published"


def test_the_vocabulary_builds_on_prov_and_explains_every_term_in_use():
    graphs = {name: parse(content) for name, content in contents().items()}
    vocabulary = graphs["vocabulary.ttl"]
    used = {term for graph in graphs.values() for triple in graph for term in triple if term in OS}
    assert used == set(vocabulary.subjects(RDFS.comment))
    assert (OS.run, RDFS.subPropertyOf, PROV.wasGeneratedBy) in vocabulary
