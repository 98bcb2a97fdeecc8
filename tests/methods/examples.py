"""Small inputs with known answers."""

from pathlib import Path

from ontostore.evaluation.taxonomy import Taxonomy
from ontostore.raw import assignments_of

DATA = Path(__file__).parent.parent / "data"

# Item, specific, general, and how many people submitted the pair.
LONDON = [
    ("1", "white tower", "castle", 2),
    ("1", "castle", "building", 2),
    ("1", "white tower", "building", 1),
    ("2", "st paul", "church", 3),
    ("2", "st paul", "building", 2),
    ("3", "tate", "gallery", 2),
    ("3", "tate", "museum", 3),
    ("3", "turbine hall", "building", 2),
    ("4", "louvre", "gallery", 2),
    ("4", "louvre", "museum", 2),
    ("5", "london eye", "wheel", 2),
]
H1 = {
    "building": {"castle", "turbine hall", "museum", "church", "wheel"},
    "castle": {"white tower"},
    "museum": {"louvre", "tate", "gallery"},
    "church": {"st paul"},
    "wheel": {"london eye"},
}
H3 = {
    "building": {
        "museum",
        "tate",
        "turbine hall",
        "st paul",
        "castle",
        "church",
        "white tower",
        "london eye",
    },
    "museum": {"gallery", "louvre"},
    "london eye": {"wheel"},
}


def records(pairs=LONDON):
    return [
        (f"u{user}", item, specific, general)
        for item, specific, general, times in pairs
        for user in range(times)
    ]


def posts(*baskets):
    """Each basket is its tags and its number of items; every item has a user of its own."""
    rows = []
    for kind, (tags, items) in enumerate(baskets):
        rows += [(f"u{kind}.{item}", f"i{kind}.{item}", tag) for item in range(items) for tag in tags.split()]
    return rows


def tagged(*baskets):
    return assignments_of(posts(*baskets))


def children(ontology):
    found = {}
    for child, parent in Taxonomy.of(ontology).edges:
        found.setdefault(parent, set()).add(child)
    return found


ZOO = [
    ("animal mammal dog", 6),
    ("animal mammal cat", 6),
    ("animal bird owl", 5),
    ("animal bird", 3),
    ("animal", 4),
    ("tool hammer", 5),
    ("tool saw", 5),
]
NO_FLOORS = {"min_count": 1}
