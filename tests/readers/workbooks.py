"""The least .xlsx and .ods files that hold some sheets."""

from datetime import date
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets, hidden=(), more_rows="", shared=""):
    """`sheets` has each sheet's rows by its name. `more_rows` is XML to end each sheet with."""
    parts, listed, targets = {}, "", ""
    for number, (name, rows) in enumerate(sheets.items(), start=1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="s{number}"/>'
        targets += (
            f'<Relationship Id="s{number}" Type="{RELATIONS}/worksheet" Target="worksheets/{number}.xml"/>'
        )
        body = "".join(_xlsx_row(line, row) for line, row in enumerate(rows, start=1))
        parts[f"xl/worksheets/{number}.xml"] = (
            f'<worksheet xmlns="{MAIN}"><sheetData>{body}{more_rows}</sheetData></worksheet>'
        )
    parts["xl/workbook.xml"] = (
        f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    )
    parts["xl/_rels/workbook.xml.rels"] = f'<Relationships xmlns="{PACKAGE}">{targets}</Relationships>'
    root = f'<Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    parts["_rels/.rels"] = f'<Relationships xmlns="{PACKAGE}">{root}</Relationships>'
    parts["xl/sharedStrings.xml"] = f'<sst xmlns="{MAIN}"><si><t>{shared}</t></si></sst>'
    return zipped(parts)


def _xlsx_row(line, values):
    cells = (_xlsx_cell(f"{chr(65 + at)}{line}", each) for at, each in enumerate(values))
    return f'<row r="{line}">{"".join(cells)}</row>'


def _xlsx_cell(reference, value):
    if isinstance(value, str):
        return f'<c r="{reference}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    kind = "b" if isinstance(value, bool) else "d" if isinstance(value, date) else "n"
    return f'<c r="{reference}" t="{kind}"><v>{int(value) if kind == "b" else value}</v></c>'


def ods(sheets, more_rows=""):
    tables = ""
    for name, rows in sheets.items():
        body = "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows)
        tables += f'<table:table table:name="{name}">{body}{more_rows}</table:table>'
    spaces = " ".join(f'xmlns:{each}="{OPEN}:{each}:1.0"' for each in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OPEN}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def _ods_cell(value):
    if isinstance(value, str):
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
    kind = "boolean" if isinstance(value, bool) else "date" if isinstance(value, date) else "float"
    attribute = "value" if kind == "float" else f"{kind}-value"
    return f'<table:table-cell office:value-type="{kind}" office:{attribute}="{str(value).lower()}"/>'
