"""What can be said of one term alone."""

import numpy as np
from scipy.stats import rankdata

from ontostore.evidence.classes import inventory
from ontostore.evidence.grammar import PREPOSITIONS, is_verb_phrase
from ontostore.evidence.lexicon import lexicon
from ontostore.evidence.wordnet import wordnet
from ontostore.scoring.links import Columns
from ontostore.scoring.name_links import CONJUNCTIONS
from ontostore.scoring.scene import Scene


def term_features(scene: Scene) -> Columns:
    words, known = wordnet(), lexicon()

    def of_name(name: str, parts: list[str], key: str) -> dict[str, float]:
        last = parts[-1]
        noun = words.noun_uses.get(last, 0) + (last in words.senses)
        adjective, verb = words.adjective_uses.get(last, -1) + 1, words.verb_uses.get(last, -1) + 1
        return {
            "words": len(parts),
            "letters": len(key),
            "digits": sum(map(str.isdigit, key)) / len(key),
            "marks": len(key) - sum(map(str.isalnum, key)),
            "ascii": key.isascii(),
            "lists": not CONJUNCTIONS.isdisjoint(parts),
            "has_preposition": not PREPOSITIONS.isdisjoint(parts),
            "gerund": last.endswith("ing"),
            "verb_phrase": is_verb_phrase(name),
            "adjective": adjective / (noun + adjective + verb + 0.1),
            "verb": verb / (noun + adjective + verb + 0.1),
            "known_words": sum(words.knows(part) or part in known.words for part in parts) / len(parts),
            "wordnet_senses": len(words.senses.get(name, ())),
            "wordnet_uses": words.noun_uses.get(name, 0),
            "lexicon_subjects": len(known.subjects_of.get(key, ())),
            "lexicon_kinds": known.kinds[key],
            "lexicon_head_kinds": known.kinds[last],
            "heads": scene.heading[last] / scene.tags**0.5,
            "heads_share": scene.heading[last] / (scene.heading[last] + scene.modifying[last] + 1),
        }

    rows = list(map(of_name, scene.names, scene.words, scene.keys))
    columns = {name: np.array([row[name] for row in rows], dtype=np.float32) for name in rows[0]}
    missing = np.where(scene.embedded, 1, np.nan)
    listing = [
        term for name, term in scene.other_names.items() if not CONJUNCTIONS.isdisjoint(name.split(" "))
    ]
    columns["lists"][listing] = 1
    return columns | {
        "reversible": np.array(
            [len(parts) > 1 and "".join(parts[::-1]) in scene.position for parts in scene.words]
        ),
        "items": np.log1p(scene.items),
        "popularity": rankdata(-scene.items) / len(scene),
        "trusted": scene.sizes / np.maximum(1, scene.items),
        "users": scene.users,
        "plural": scene.plural,
        "class_proper": scene.classes.proper,
        "class_none": 1 - scene.classes.odds.sum(axis=1),
        "class_sure": scene.classes.odds.max(axis=1),
        "class_person": scene.classes.odds @ inventory().within[:, inventory().number("person")],
        "theme": missing * (scene.vectors @ scene.centre),
        "fits_company": missing * np.vecdot(scene.vectors, scene.context),
        "general_company": missing * (scene.context @ scene.centre),
    }
