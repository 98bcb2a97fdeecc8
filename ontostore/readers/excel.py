"""Excel and OpenDocument workbooks: one table for each sheet."""

import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from ontostore.errors import InputError
from ontostore.readers import limits
from ontostore.readers.grid import find_grid
from ontostore.readers.options import ReadOptions
from ontostore.readers.sources import File
from ontostore.readers.table import Ledger, Row, Table


def load(file: File, options: ReadOptions) -> list[Table]:
    try:
        _check_size(file)
        with file.path.open("rb") as stream:
            workbook = CalamineWorkbook.from_filelike(stream)
        sheets = {
            sheet.name: _cells(workbook, sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible or sheet.name == options.member
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{file.name} cannot be opened as a workbook ({error}). Save it again, with no password."
        ) from error
    tables = []
    for sheet, cells in sheets.items():
        name = f"{file.name}/{sheet}"
        if grid := find_grid(name, partial(_rows, cells), options):
            tables.append(grid.table(name, "excel", unit="row"))
    return tables


def _cells(workbook: CalamineWorkbook, name: str) -> list[list[Any]]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), []
    cells: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    # An item merged down over the rows of its tags belongs to each of them.
    for (top, left), (bottom, _) in merged:
        for row in cells[top + 1 : bottom + 1]:
            if left < len(row):
                row[left] = cells[top][left]
    return cells


def _rows(cells: list[list[Any]], after: int, ledger: Ledger) -> Iterator[Row]:
    return enumerate(cells[after:], after + 1)


def _check_size(file: File) -> None:
    """The parser fills the whole rectangle of a sheet, so one far cell could take all memory."""
    if not zipfile.is_zipfile(file.path):
        return
    with zipfile.ZipFile(file.path) as archive:
        too_large = sum(part.file_size for part in archive.infolist()) > limits.DOCUMENT_SIZE
        for part in archive.namelist():
            if part.startswith("xl/worksheets/") and not too_large:
                too_large = _cells_spanned(archive.read(part)) > limits.SHEET_CELLS
    if too_large:
        raise InputError(
            f"{file.name} is past the limit for a workbook of {limits.DOCUMENT_SIZE // limits.MEGABYTE} MB "
            f"unpacked, or {limits.SHEET_CELLS:,} cells in a sheet. Clear stray cells, or save it as CSV."
        )


def _cells_spanned(sheet: bytes) -> int:
    # Cells that are only formatted close at once, and take no room.
    height = width = 0
    last_letters = b""
    for cell in re.finditer(rb'c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*>', sheet):
        height = int(cell[2])
        if (len(cell[1]), cell[1]) > (len(last_letters), last_letters):
            last_letters = cell[1]
    for letter in last_letters:
        width = width * 26 + letter - ord("A") + 1
    return height * width
