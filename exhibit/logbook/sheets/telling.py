"""An import in sentences: everything that the user should know."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace

from exhibit.logbook.entries import Entry, impossible, key_of, tidy
from exhibit.logbook.merging import Merge
from exhibit.numerals import counted

from .headings import UNUSED
from .importing import Preview, cells_of
from .reading import UNNAMED_VARIABLE

NAMED = 20  # how many rows, cells or columns a message lists


def summary(plan: Preview, replacing: bool, done: bool = True) -> Iterator[str]:
    mended = sum(old.uid != new.uid for old, new in plan.merge.edited)  # each is also a row that the logbook lacks
    added = len(plan.merge.new) - (mended if replacing else 0)
    yield f"{'Imported' if done else 'Would import'} {counted(added, 'attempt')}."
    if known := len(plan.sheet.entries) - len(plan.merge.new):
        yield f"{known:,} {'was' if known == 1 else 'were'} already in the logbook."
    if replacing and (changes := list(_differences(plan.merge))):
        yield f"{'Corrected' if done else 'Would correct'} {len(changes):,}: {_some(changes)}."
    yield from remarks(plan)


def likeness(plan: Preview) -> str:
    """What `replacing` would change. Empty if nothing."""
    how = f"It may be a corrected copy of {_some(plan.earlier)}" if plan.earlier else "It differs from the logbook"
    return f"{how}: {changes}." if (changes := _some(_differences(plan.merge))) else ""


def remarks(plan: Preview) -> Iterator[str]:
    """What was not read, or may not count."""
    sheet = plan.sheet
    unused = [each.heading for each in sheet.columns.values() if each.role == UNUSED and each.heading]
    lists = {
        "Left out, with no result": sheet.unused_cells,
        "Rows left out, as they are not trials": sheet.unused_rows,
        "Left out before, and counted again": [_describe(mend.old) for mend in plan.returned],
        "It has no trials, only the plan of": [each.variable for each in sheet.investigations if not sheet.entries],
        "Columns not used": unused,
        "Tabs read": [tidy(name) for name, read in sheet.tabs.items() if read and len(sheet.tabs) > 1],
    }
    yield from (f"{words}: {_some(items)}." for words, items in lists.items() if items)
    if plan.merge.overruled:
        yield f"{counted(plan.merge.overruled, 'row')} had other figures than the logbook's own, which it keeps."
    if flagged := sum(bool(impossible(entry.attempt)) for entry in plan.merge.new):
        yield f"Impossible, so flagged and not counted: {flagged:,}."
    if not sheet.exported and plan.merge.new:
        yield from _about_people(sheet.entries, bool(unused) or len(sheet.tabs) > 1)
        yield from _about_conditions(sheet.entries)
        side_by_side = len({each.label for each in sheet.columns.values() if each.timed}) > 1
        if side_by_side and not any(entry.went for entry in sheet.entries):
            yield "No column says which went first, so the order is unknown. It can be set under Trials."


def _about_people(entries: list[Entry], more_to_read: bool) -> Iterator[str]:
    trials = Counter(entry.player for entry in entries)
    if 0 < (nameless := trials.pop("", 0)) < len(entries):
        yield f"With no name, so not counted: {nameless:,}. Write the name on every row."
    elif nameless > 1 and more_to_read:
        yield "No column is headed Name, so the trials count as one person's."
    for usual, people in Counter(trials.values()).most_common(1):
        twice = {entry.player: entry.name for entry in entries if trials[entry.player] >= 2 * usual}
        if twice and people > len(trials) / 2:
            yield f"There may be two people called {_some(twice.values())}, counted as one. If so, add their initials."


def _about_conditions(entries: list[Entry]) -> Iterator[str]:
    trials = {tuple(map(key_of, each.trial)): each.trial for each in entries if each.trial and each.trial.condition}
    if len(trials) > 2:  # one may be a slip of the pen
        yield f"There are {len(trials)} conditions: {_some(trial.condition for trial in trials.values())}."
    if any(trial.variable == UNNAMED_VARIABLE for trial in trials.values()):
        yield f"The trials join an investigation called “{UNNAMED_VARIABLE}”, as no other has their conditions."


def _differences(merge: Merge) -> Iterator[str]:
    for old_name, new_name in merge.renamed.items():
        yield f"“{old_name}” is now called “{new_name}”"
    for own, other in merge.reworded.items():
        for name, text in asdict(other.words).items():
            if text != getattr(own.words, name):
                yield f"“{name.replace('_', ' ')}” in {own.variable} now reads “{tidy(text)}”"
        if replace(other, words=own.words) != own:
            yield f"the plan of {own.variable} has changed"
    for old, new in merge.edited:
        yield f"{_describe(old)} {_what_changed(old, new)}"


def _what_changed(old: Entry, new: Entry) -> str:
    if old.uid == new.uid and old.left_out != new.left_out:
        return f"is now left out ({tidy(new.left_out)})" if new.left_out else "counts again"
    changed = [cell for name, cell in cells_of(new).items() if cell and cell != cells_of(old)[name]]
    changed += [f"went {new.went}"] if new.went not in ("", old.went) else []
    return f"now has “{', '.join(changed) or 'another detail'}”"


def _describe(entry: Entry) -> str:
    return f"“{', '.join(filter(None, cells_of(replace(entry, date=entry.date[:10])).values()))}”"


def _some(items: Iterable[str]) -> str:
    listed = list(items)
    return ", ".join(listed[:NAMED]) + (f", and {len(listed) - NAMED:,} more" if len(listed) > NAMED else "")
