"""The default method's first stage: spellings, rare tags, junk and synonyms, then the counts."""

from dataclasses import replace

from ontostore.scoring.cleaning import Cleaner
from ontostore.scoring.tags import Tags, common_tags
from ontostore.stages.job import Job
from ontostore.stages.preprocess import write_vocabulary


def cleaning(job: Job, cleaner: Cleaner, min_items: int | None) -> tuple[Tags, list[str]]:
    """Returns the kept tags and their ids."""
    common, floor = common_tags(job.parts, min_items, job.engine)
    wanted = cleaner.without_junk(common, {text for *pair, _ in job.parts.pairs for text in pair})
    tags = cleaner.with_synonyms_merged(wanted, job.parts)
    neighbours = tags.usage.neighbours
    on_all = tags.usage.together(neighbours.rarer, neighbours.commoner, trusted=False)
    ids = write_vocabulary(job, tags.vocabulary, replace(neighbours, count=on_all))
    variants = sum(len(term.aliases) - 1 for term in wanted.terms)
    job.report(
        "merges", f"{variants:,} spelling variants and {len(wanted.terms) - len(tags.terms):,} synonyms"
    )
    job.report("floor", f"min_items is {floor}, for a site with {job.parts.items:,} items")
    job.derived["items_floor"] = floor
    return tags, ids
