"""How every format spells numbers and text."""

import json
import math
import re
from typing import Any

_DIGITS = 6
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str)


def rounded(number: float) -> float:
    """Drop the last digits, which vary with the order of a sum, without flattening small numbers."""
    kept = float(f"{number:.{_DIGITS}g}") if abs(number) < 1 else round(float(number), _DIGITS)
    return kept + 0.0  # -0.0 becomes 0.0


def legible(text: str) -> str:
    """Replace what XML 1.0 cannot hold, even escaped: a control character by its picture, as in ␛."""
    return text if text.isprintable() else _NOT_IN_XML.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"


def json_text(value: object) -> str:
    return _ENCODER.encode(value)


def json_ready(value: Any) -> Any:
    """Sort keys and round numbers at any depth. JSON has no infinity or NaN, so they become null."""
    if isinstance(value, float):
        return rounded(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: json_ready(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        return [json_ready(each) for each in value]
    return value
