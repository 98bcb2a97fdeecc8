"""Embed each WordNet sense, so that a tag's neighbours can choose among them."""

import numpy as np

from ontostore.evidence.encoder import unit
from ontostore.evidence.tables import DATA, quantised
from ontostore.evidence.wordnet import wordnet
from training.workspace import encoder

SENSE_DIMENSIONS = 64


def main() -> None:
    words = wordnet()
    glosses = encoder().vectors(
        [f"{name}: {gloss}" for name, gloss in zip(words.names, words.glosses, strict=True)]
    )
    encoder().save()
    # A short gloss often leaves out the subject, which the parent's supplies.
    above = np.array([parents[0] if parents else sense for sense, parents in enumerate(words.parents)])
    senses = unit(glosses + 0.4 * glosses[above])
    centre = senses.mean(axis=0)
    axes = np.linalg.eigh(np.cov(senses.T))[1][:, ::-1][:, :SENSE_DIMENSIONS].astype(np.float32)
    np.savez_compressed(
        DATA / "senses.npz", centre=centre, axes=axes, senses=quantised(unit((senses - centre) @ axes))
    )


if __name__ == "__main__":
    main()
