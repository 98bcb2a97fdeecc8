import io
import json
import math

import pytest

from ontostore.browse.suggestions import Suggestions
from ontostore.cli.output import show_json


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["寿司 🍣", "not Unicode \udc80"])
def test_json_output_is_strict_json(monkeypatch, encoding, text):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr("sys.stdout", output)
    show_json({"numbers": (math.nan, math.inf, 0.5), "near": Suggestions([text], [], [])})
    output.seek(0)
    assert json.load(output, parse_constant=pytest.fail) == {
        "numbers": [None, None, 0.5],
        "near": {"broader": [text], "narrower": [], "related": []},
    }
