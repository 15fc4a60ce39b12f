"""Reading the sheet of an .xlsx or .ods workbook that holds the worlds."""

from io import BytesIO

from pipeline.errors import InputError, blamed_on, not_one_of
from pipeline.readers.delimited import tab_line
from pipeline.readers.headed_table import find_header
from pipeline.readers.hints import Hints
from pipeline.readers.report import quoted, shortened
from pipeline.readers.rows import FileTable, LineSorter, find_uwp
from pipeline.readers.text_table import text_table

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Whether the bytes start as a spreadsheet's do."""
    return data.startswith((_ZIP, _OLE))


def workbook_table(data: bytes, sorter: LineSorter, hints: Hints) -> FileTable:
    """Return the worlds on the named sheet, or on the one visible sheet that has any. Raises InputError."""
    path = sorter.report.path
    if data.startswith(_OLE):
        raise InputError(
            f"{path}: is an old .xls workbook, or has a password. Save it as plain .xlsx or .ods."
        )
    with blamed_on(path):
        sheets = _sheets(data, hints.sheet)
    with_worlds = [name for name, lines in sheets.items() if _has_worlds(lines)] or list(sheets)[:1]
    if len(with_worlds) > 1:
        raise InputError(
            f"{path}: several sheets hold worlds: {', '.join(map(quoted, with_worlds))}. "
            "Choose one with --sheet, or with sheet on a source."
        )
    sorter.report.unit = "row"
    return text_table("\n".join(sheets[with_worlds[0]]) if with_worlds else "", sorter, hints)


def _has_worlds(lines: list[str]) -> bool:
    """Whether a sheet lists worlds. A key or a log may have a UWP or two, but not on most of its rows."""
    filled = [line for line in lines if line.strip()]
    header = find_header(filled)
    return bool(header and filled[header.line_index + 1 :]) or sum(
        bool(find_uwp(each)) for each in filled
    ) * 2 > len(filled)


def _sheets(data: bytes, chosen: str | None) -> dict[str, list[str]]:
    """Return the chosen sheet, or each visible one, as lines with tabs between the cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from pipeline.readers.workbook_size import check_size

    check_size(data)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        listed = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible]
        if chosen:
            names = [each.name for each in listed if each.name.casefold() == chosen.casefold()]
            if not names:
                raise InputError(not_one_of(chosen, (shortened(each.name) for each in listed), "a sheet"))
        return {
            name: [tab_line(map(_text, row)) for row in workbook.get_sheet_by_name(name).to_python(False)]
            for name in names
        }
    except CalamineError as error:
        raise InputError(f"is not a workbook that can be read: {quoted(str(error))}.") from None


def _text(value: object) -> str:
    """Return a cell as it was typed, as far as its value tells: a hex of 101.0 is `101`."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
