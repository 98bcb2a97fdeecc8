"""Evidence in plain words."""

from ontostore.model import Evidence

# A sentence is used when the evidence has its key.
SENTENCES = {
    "together": "They occur together {together:,} times.",
    "forward_confidence": (
        "That is {forward_confidence:.0%} of the rarer tag's uses, and {reverse_confidence:.0%} of the other's."
    ),
    "shared_child": 'Both are parents of "{shared_child}".',
    "head": 'The name has "{head}" as its head.',
    "bigram_score": '"{bigram_phrase}" has {bigram_hits:,} hits, and its reverse {bigram_reverse_hits:,}.',
    "isa_score": (
        '"{isa_phrase}" has {isa_hits:,} hits, and its reverse {isa_reverse_hits:,}: an IS_A score of {isa_score:.3g}.'
    ),
    "hasa_score": (
        '"{possessive_phrase}" has {possessive_hits:,} hits against {possessive_reverse_hits:,}, and '
        '"{of_phrase}" {of_hits:,} against {of_reverse_hits:,}: a HAS_A score of {hasa_score:.3g}.'
    ),
    "submitted": "Submissions of this pair: {submitted:,}.",
    "cosine": "The cosine of their item vectors is {cosine:.3g}.",
    "sibling": 'The child is a sibling of "{sibling}", the tag that it occurs with most.',
    "divergence": "Their topics diverge by {divergence:.3g}, with entropies {child_entropy:.3g} and {parent_entropy:.3g}.",
    "synthetic": "It had no parent, so it was put under the root.",
}


def in_words(evidence: Evidence) -> list[str]:
    return [sentence.format_map(evidence) for key, sentence in SENTENCES.items() if key in evidence]
