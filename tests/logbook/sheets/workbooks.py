"""The smallest .xlsx and .ods files that hold some tabs of cells."""

import zipfile
from datetime import date, timedelta
from xml.sax.saxutils import escape

SHEET_ML = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
DATE_FORMAT, TIME_FORMAT = 14, 21  # built into Excel


def write_xlsx(path, tabs, after_rows="", after_table=""):
    def cell(value, place):
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, timedelta):
            return f'<c r="{place}" s="2"><v>{value / timedelta(days=1)}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
        return f'<c r="{place}"><v>{value}</v></c>'

    with zipfile.ZipFile(path, "w") as book:
        names = links = ""
        for tab, (name, rows) in enumerate(tabs.items(), 1):
            names += f'<sheet name="{name}" sheetId="{tab}" r:id="r{tab}"/>'
            links += f'<Relationship Id="r{tab}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{tab}.xml"/>'
            data = ""
            for line, row in enumerate(rows, 1):
                cells = "".join(cell(value, f"{chr(ord('A') + at)}{line}") for at, value in enumerate(row))
                data += f'<row r="{line}">{cells}</row>'
            sheet = f"<worksheet {SHEET_ML}><sheetData>{data}{after_rows}</sheetData>{after_table}</worksheet>"
            book.writestr(f"xl/worksheets/sheet{tab}.xml", sheet)
        formats = "".join(f'<xf numFmtId="{number}"/>' for number in (0, DATE_FORMAT, TIME_FORMAT))
        main = f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships {PACKAGE}>{main}</Relationships>")
        book.writestr("xl/styles.xml", f"<styleSheet {SHEET_ML}><cellXfs>{formats}</cellXfs></styleSheet>")
        book.writestr(
            "xl/workbook.xml", f'<workbook {SHEET_ML} xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships {PACKAGE}>{links}</Relationships>")


def write_ods(path, tabs):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if isinstance(value, timedelta):
            minutes, seconds = divmod(value.total_seconds(), 60)
            written = f"PT{minutes // 60:02.0f}H{minutes % 60:02.0f}M{seconds:02g}S"
            return f'<table:table-cell office:value-type="time" office:time-value="{written}"/>'
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'  # as LibreOffice ends its rows
    content = ""
    for name, rows in tabs.items():
        lines = "".join(f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>" for row in rows)
        content += f'<table:table table:name="{name}">{lines}</table:table>'
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        book.writestr("content.xml", f"<office:spreadsheet>{content}</office:spreadsheet>")
