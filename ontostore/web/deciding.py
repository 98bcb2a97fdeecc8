"""The API for reviewing and correcting. The Store makes writers take turns."""

from typing import Annotated

from fastapi import APIRouter, Query

from ontostore.browse.lookup import Id
from ontostore.browse.review import Queue
from ontostore.curation.applying import Outcome
from ontostore.store import Store
from ontostore.web import requests
from ontostore.web.exploring import Limit


def routes(store: Store) -> APIRouter:
    router = APIRouter(tags=["Decide"])

    @router.get("/review")
    def review(
        since: Annotated[str | None, Query(description="Only what this run or release lacked.")] = None,
        under: Annotated[str | None, Query(description="Only the subtree of this concept.")] = None,
        limit: Limit = 50,
    ) -> Queue:
        """The undecided edges and merges, those that are most doubtful and reach most items first."""
        return store.review(since=since, under=None if under is None else Id(under), limit=limit)

    @router.post("/review")
    def answer(body: requests.Answers) -> Outcome:
        """Give verdicts on questions of the queue. All take effect, or none."""
        return store.answer(body.verdicts, note=body.note, by=body.by)

    @router.post("/accept")
    def accept(body: requests.Accept) -> Outcome:
        """Confirm an edge, or add a parent."""
        return store.accept(body.child, body.parent, relation=body.relation, note=body.note, by=body.by)

    @router.post("/reject")
    def reject(body: requests.Reject) -> Outcome:
        """Remove an edge, in this run and every later one."""
        return store.reject(body.child, body.parent, note=body.note, by=body.by)

    @router.post("/move")
    def move(body: requests.Move) -> Outcome:
        """Give a concept one parent in place of those that it has."""
        return store.move(body.tag, to=body.to, note=body.note, by=body.by)

    @router.post("/merge")
    def merge(body: requests.Merge) -> Outcome:
        """Make one concept a spelling of another, which gains its edges and items."""
        return store.merge(body.alias, body.into, note=body.note, by=body.by)

    @router.post("/split")
    def split(body: requests.Split) -> Outcome:
        """Take a spelling, with its variants, out of its concept."""
        return store.split(body.spelling, note=body.note, by=body.by)

    @router.post("/block")
    def block(body: requests.Block) -> Outcome:
        """Leave a tag out of the taxonomy."""
        return store.block(body.tag, note=body.note, by=body.by)

    @router.post("/add")
    def add(body: requests.Add) -> Outcome:
        """Add a concept that is nobody's tag, or bring back a tag that was set aside."""
        return store.add(body.label, *body.parents, note=body.note, by=body.by)

    @router.post("/rename")
    def rename(body: requests.Rename) -> Outcome:
        """Change a concept's label. Its id and IRI stay."""
        return store.rename(body.tag, body.label, note=body.note, by=body.by)

    @router.post("/define")
    def define(body: requests.Define) -> Outcome:
        """Set a concept's definition or scope note."""
        return store.define(body.tag, body.definition, scope_note=body.scope_note, note=body.note, by=body.by)

    @router.post("/undo")
    def undo(body: requests.Undo) -> Outcome:
        """Take decisions back."""
        return store.undo(*body.numbers, note=body.note, by=body.by)

    return router
