"""The assignments as loaded: immutable Parquet batches in the store folder, and their coded form."""

from ontostore.digests import digest_of
from ontostore.raw.arrays import Assignments, Integers, PairRecords
from ontostore.raw.batches import RawData, assignments_of
from ontostore.raw.parts import Parts

__all__ = ["Assignments", "Integers", "PairRecords", "Parts", "RawData", "assignments_of", "digest_of"]
