"""A sheet's trials, in few enough words to compare."""

from exhibit.files import UserError
from exhibit.logbook.sheets import reading


def read_sheet(path, **options):
    sheet = reading.read_sheet(path, **options)
    if sheet.problem:
        raise UserError(sheet.problem)
    return sheet


def trials(path, **options):
    return [
        " ".join(str(each) for each in (e.name, *(e.trial or ()), e.attempt.lids, e.attempt.move_count) if each)
        + f" {e.attempt.seconds:g}"
        for e in read_sheet(path, **options).entries
    ]
