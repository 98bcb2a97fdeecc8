"""The default method's deciding stage: score candidate pairs, and propose kinds, parts and groups."""

from collections import Counter

import numpy as np

from ontostore.evidence.grammar import key_of, singular
from ontostore.model import SYNTHETIC_PREFIX, Edge, Evidence, Relation, Term
from ontostore.names import slug
from ontostore.prepare.spellings import readable
from ontostore.scoring.cleaning import Cleaner
from ontostore.scoring.groups import with_groups
from ontostore.scoring.kinds import scored, shortlisted
from ontostore.scoring.outside import submitted_pairs, with_submissions
from ontostore.scoring.pair_features import PairEvidence
from ontostore.scoring.proposals import proposed
from ontostore.scoring.tags import Tags
from ontostore.scoring.thresholds import LEAST_STORED
from ontostore.stages.job import Job
from ontostore.stages.pattern_evidence import with_patterns


def kinds(job: Job, cleaner: Cleaner, tags: Tags, ids: list[str], *, groups: bool) -> list[Edge]:
    """Returns what it proposed."""
    scene = cleaner.scene(tags)
    fixed = {singular(readable(label)): label for label, _ in job.fixed}
    scene = with_groups(scene, fixed, invent=groups)
    added = scene.names[scene.tags :]
    all_ids = [*ids, *(SYNTHETIC_PREFIX + slug(name) for name in added)]
    evidence = PairEvidence(scene)

    submissions = submitted_pairs(job.parts, tags.terms)
    shortlist = shortlisted(evidence, cleaner.models, np.array(list(submissions), dtype=np.int64))
    scores = with_submissions(scored(evidence, cleaner.models, shortlist), submissions)
    outside: dict[int, Evidence] = {pair: {"submitted": count} for pair, count in submissions.items()}
    if job.hits:
        scores = with_patterns(scores, scene, job.hits, outside)
    optional = range(scene.tags + len(fixed.keys() & added), len(scene))
    imported = {scene.position[key] for key in map(key_of, fixed) if key in scene.position}
    proposals = proposed(evidence, scores, all_ids, optional, imported, outside)

    used = {
        end
        for edge in (*proposals.edges, *(edge for edge, _ in proposals.refused))
        for end in (edge.subject, edge.object)
    }
    names = [name for name, id in zip(added, all_ids[scene.tags :], strict=True) if id in used]
    job.draft.add_tags([Term(name, (fixed.get(name, name),), {}, synthetic=True) for name in names])
    job.draft.propose(proposals.edges)
    refusals = [
        (edge.narrower, edge.broader, edge.evidence | {"decided_by": "consistency", "refusal": reason})
        for edge, reason in proposals.refused
    ]
    job.draft.add_candidates(refusals)
    found = Counter(edge.relation for edge in proposals.edges)
    job.report(
        "candidates", f"{shortlist.candidates:,} pairs, and {len(names):,} groups proposed of {len(added):,}"
    )
    job.report("kinds", f"{found[Relation.IS_A]:,} pairs reach confidence {LEAST_STORED}")
    job.report("parts", f"{found[Relation.HAS_A]:,} pairs reach it")
    job.report(
        "consistency", f"{len(refusals):,} more are refused as cycles, drift, other senses or one user's word"
    )
    return proposals.edges
