"""Short names for values, by their content."""

import hashlib


def digest_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
