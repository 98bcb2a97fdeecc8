"""Measuring the current ontology, and comparing methods without changing it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ontostore.errors import InputError, StoreError
from ontostore.methods import IN_MEMORY, METHODS, method_named
from ontostore.store.base import frame
from ontostore.store.exporting import Exporting

if TYPE_CHECKING:
    from pandas import DataFrame

    from ontostore.evaluation.comparison import Comparison
    from ontostore.evaluation.gold import Gold
    from ontostore.evaluation.taxonomy import Taxonomy
    from ontostore.raw import Assignments


class Evaluating(Exporting):
    def evaluate(
        self,
        gold: "Gold | None" = None,
        *,
        subtrees: Sequence[str] = (),
        judged: str | Path | None = None,
        key: str | Path | None = None,
    ) -> "Comparison":
        """Measure the current ontology or, given a `judged` sheet, the ontologies that it was drawn from."""
        from ontostore.evaluation.measuring import measure
        from ontostore.evaluation.sheet import read_sheet
        from ontostore.evaluation.taxonomy import Taxonomy

        standard = _standard(gold, subtrees)
        sample = read_sheet(Path(judged), Path(key) if key else None) if judged else None
        if sample:
            taxonomies, parameters = sample.taxonomies, {}
        else:
            ontology = self.ontology()
            taxonomies = {ontology.run.method: Taxonomy.of(ontology)}
            parameters = {ontology.run.method: ontology.run.parameters}
        try:
            data, notes = self._assignments(), []
        except StoreError as error:
            data, notes = None, [f"HitRate is left out. {error}"]
        comparison = measure(taxonomies, gold=standard, subtrees=subtrees, judged=sample, data=data)
        return replace(comparison, parameters=parameters, notes=comparison.notes + notes)

    def compare(
        self,
        methods: Iterable[str] = (),
        *,
        gold: "Gold | None" = None,
        subtrees: Sequence[str] = (),
        hits: str | None = None,
        settings: Mapping[str, Any] | None = None,
        under: int | None = None,
    ) -> "Comparison":
        """Run and measure methods; by default, all that the data suits.

        A setting is named `METHOD.NAME`, or `NAME` for every method that has it. With `under`, one floor
        is raised until each method gives fewer edges than that.
        """
        from ontostore.evaluation.drafting import drafting
        from ontostore.evaluation.options import settings_by_method
        from ontostore.evaluation.trials import Runner, learn, run_all, run_under

        names = list(dict.fromkeys([methods] if isinstance(methods, str) else methods))
        skipped = {}
        if not names:
            need = "It counts phrases; give --hits SOURCE."
            skipped = {name: need for name in METHODS if method_named(name).HITS == "needed" and not hits}
            names = [name for name in METHODS if name not in skipped]
        if hits and all(method_named(name).HITS == "unused" for name in names):
            raise InputError(
                "None of these methods counts phrases; leave out --hits, or add --method ontectas."
            )
        own = settings_by_method(names, settings or {})
        if under is not None:
            # The common floor takes the place of each method's own.
            floored = [
                name for name in names if "min_count" in method_named(name).MethodSettings.model_fields
            ]
            own |= {name: {"min_count": 1, **own[name]} for name in floored}
        writer = cache(self._site.writer)
        runners: dict[str, Runner] = {
            name: partial(learn, name, **own[name]) for name in names if name in IN_MEMORY
        }
        for name in (name for name in names if name not in runners):
            source = None if method_named(name).HITS == "unused" else hits
            runners[name] = drafting(
                name, source, own[name], self._raw(), self._site.folder / "cache", writer
            )
        standard = _standard(gold, subtrees)
        self._site.require_data()
        with self._site.locked():
            data = self._assignments()
            trials = run_all(runners, data) if under is None else run_under(runners, data, under)
        trials.skipped |= skipped
        return trials.measured(names, gold=standard, subtrees=subtrees, data=data)

    def compare_pairs(
        self, gold: "Gold | None" = None, *, subtrees: Sequence[str] = (), **settings: Any
    ) -> "Comparison":
        """Measure H1, H2 and H3, the trees from the loaded pairs and flat tags."""
        from ontostore.evaluation.pair_study import compare_pairs

        standard, data = _standard(gold, subtrees), self._assignments()
        if not data.pairs:
            raise StoreError("No tag pairs are loaded; add them with `ontostore load --append --pairs FILE`.")
        return compare_pairs(data, gold=standard, subtrees=subtrees, **settings)

    @staticmethod
    def sus(forms: Mapping[str, Iterable[Sequence[int]]]) -> "DataFrame":
        """The mean and sample SD of the SUS score for each mode, from its forms of ten answers."""
        from ontostore.evaluation.sus import sus_summary

        rows = [{"mode": mode} | asdict(sus_summary(answers)) for mode, answers in forms.items()]
        return frame(rows, ["mode", "forms", "mean", "sd"])

    def _assignments(self) -> "Assignments":
        def read(batches: Sequence[str]) -> "Assignments":
            if not batches:
                raise StoreError("The store holds no tags yet; run `ontostore load FILE` first.")
            return self._raw().whole(batches, "Measuring")

        return self._site.read(lambda database, state: read(state.batches), needs_ontology=False)


def _standard(gold: "Gold | None", subtrees: Sequence[str]) -> "Taxonomy | None":
    """Read and checked first, so that a mistake costs no run."""
    from ontostore.evaluation.gold import read_gold
    from ontostore.evaluation.overlap import check_subtrees

    standard = None if gold is None else read_gold(gold)
    check_subtrees(standard, subtrees)
    return standard
