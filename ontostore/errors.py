"""Expected failures. Each message is one line that names the cause and the fix."""


class OntostoreError(Exception):
    """Base of every failure that the user can put right."""


class InputError(OntostoreError):
    """A file, option or query cannot be used as given."""


class ServerError(OntostoreError):
    """Neo4j cannot be fetched, started, reached or written to."""


class StoreError(OntostoreError):
    """The store is not in a state that allows the request."""


class EvidenceError(OntostoreError):
    """A model or a source of phrase counts is unavailable."""


def follows_interrupt(error: BaseException | None) -> bool:
    """Whether a library failed only because Ctrl-C stopped it halfway."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None
