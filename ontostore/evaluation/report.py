"""A comparison as one HTML file, with no script and nothing to fetch."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ontostore.errors import InputError
from ontostore.evaluation.charts import bar_charts
from ontostore.evaluation.comparison import Comparison
from ontostore.evaluation.tables import tables
from ontostore.files import replacing


def html_report(comparison: Comparison) -> str:
    templates = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("report.html").render(
        comparison=comparison, charts=bar_charts(comparison), tables=tables(comparison)
    )


def write_report(comparison: Comparison, path: str | Path) -> None:
    page = html_report(comparison).encode()
    target = Path(path)
    try:
        # A device, such as /dev/null, must be written to and not replaced.
        with (
            target.open("wb")
            if target.exists() and not target.is_file()
            else replacing(target.resolve()) as file
        ):
            file.write(page)
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}); choose another place.") from error
