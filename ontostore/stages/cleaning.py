"""The default method's first stage: spellings, rare tags, junk and synonyms, then the counts."""

from dataclasses import replace

from ontostore.prepare.cooccurrence import counted_pairs, counts_of
from ontostore.scoring.cleaning import Cleaner
from ontostore.scoring.tags import Tags, common_tags
from ontostore.stages.job import Job
from ontostore.stages.preprocess import write_vocabulary


def cleaning(job: Job, cleaner: Cleaner, min_items: int | None) -> tuple[Tags, list[str]]:
    """Returns the kept tags and their ids."""
    common, floor = common_tags(job.data, min_items)
    wanted = cleaner.without_junk(common, {text for *pair, _ in job.data.pairs for text in pair})
    tags = cleaner.with_synonyms_merged(wanted, job.data)
    # Neighbours are chosen on trusted assignments, so that one user's flood makes none, and counted on all.
    neighbours = counted_pairs(tags.usage.trusted)
    neighbours = replace(neighbours, count=counts_of(tags.usage.held, neighbours.rarer, neighbours.commoner))
    ids = write_vocabulary(job, tags.vocabulary, neighbours)
    variants = sum(len(term.aliases) - 1 for term in wanted.terms)
    job.report(
        "merges", f"{variants:,} spelling variants and {len(wanted.terms) - len(tags.terms):,} synonyms"
    )
    job.report("floor", f"min_items is {floor}, for a site with {job.data.items:,} items")
    job.derived["items_floor"] = floor
    return tags, ids
