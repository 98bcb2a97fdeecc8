"""The measures of one method or several, and what can be made of them."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontostore.errors import InputError
from ontostore.evaluation.hit_rate import HitRates
from ontostore.evaluation.overlap import GoldScores
from ontostore.evaluation.ratios import Share
from ontostore.evaluation.sampling import draw
from ontostore.evaluation.shape import Shape
from ontostore.evaluation.taxonomy import Taxonomy
from ontostore.evaluation.wordnet_check import WordNetCheck

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Scores:
    """One method's measures. Those keyed by relation have IS_A, HAS_A or ANY, as far as the basis can tell."""

    concepts: int
    edges: int  # IS-A or unlabelled
    parts: int
    shape: Shape
    precision: dict[str, Share]
    relative_recall: dict[str, float | None]
    correct_shape: dict[str, Shape]
    wordnet: WordNetCheck
    gold: GoldScores | None
    five_way: dict[str, Share]
    missing_edge_rate: dict[str, float | None]


@dataclass(frozen=True)
class Comparison:
    basis: str  # what says that an edge is correct
    methods: dict[str, Scores]
    hit_rate: dict[str, HitRates]  # in the closed world and the open one
    taxonomies: Mapping[str, Taxonomy] = field(repr=False)
    seconds: dict[str, float] = field(default_factory=dict)
    parameters: dict[str, dict[str, Any]] = field(default_factory=dict)
    floor: int | None = None
    skipped: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        methods = {
            method: asdict(scores)
            | {"seconds": self.seconds.get(method), "parameters": self.parameters.get(method)}
            for method, scores in self.methods.items()
        }
        hit_rate = {world: asdict(rates) for world, rates in self.hit_rate.items()}
        rest = {"floor": self.floor, "skipped": self.skipped, "notes": self.notes}
        return {"basis": self.basis, "methods": methods, "hit_rate": hit_rate, **rest}

    def to_frame(self) -> "DataFrame":
        """A row for each method, with columns such as `gold.overall.taxonomic.f`."""
        from pandas import DataFrame

        rows = {method: dict(_flat(scores)) for method, scores in self.as_json()["methods"].items()}
        return DataFrame.from_dict(rows, orient="index").rename_axis("method")

    def write_sheet(self, path: str | Path, size: int, seed: int = 0) -> int:
        """Draw `size` edges of each method to a blind sheet, and return its number of rows."""
        from ontostore.evaluation.sheet import write_sheet

        sample = draw(self.taxonomies, size, seed)
        if not sample.pairs:
            raise InputError("There are no edges to judge; try another method, or lower floors.")
        write_sheet(sample, Path(path))
        return len(sample.pairs)


def _flat(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
