import csv
import io
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exhibit.cli.log import import_file, list_attempts
from exhibit.files import UserError
from exhibit.game.attempt import Outcome, Source
from exhibit.investigation import sentences
from exhibit.investigation.findings import current_findings, findings
from exhibit.logbook import Logbook, Trial, scores
from exhibit.logbook.entries import Exclusion, flaw, trials_of
from exhibit.logbook.export import as_text, from_text
from exhibit.logbook.investigation import Investigation, Measure, Words, investigations
from exhibit.logbook.sheets import tables
from exhibit.puzzle import Rule
from tests.logbook.scenes import a_day_at_the_fair, correct, entry_in, exported, exported_rows, game
from tools.games import add_game

SAMPLE = Path(__file__).with_name("frozen") / "version-1.csv"
HEADER = "name,lids,moves,seconds,date\n"
CLEAN = HEADER + "Zoë,3,7,31.5,2026-03-14\nBo,4,17,63,2026-03-04\n"
AWKWARD = ["=1+1", "+44", "-x", "@Bo", "'=1", "'", "a;=2", 'a,"b"', "李明", "مريم", "＝1", "N/A", "Total"]


@pytest.fixture
def load(logbook, tmp_path):
    def load(text, encoding="utf-8", into=logbook):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        return import_file(into, tmp_path / "sheet.csv")

    return load


def test_a_plain_reader_finds_the_columns_by_name(logbook):
    add_game(logbook, game(seconds=12.25, fouls=1))
    (row,) = exported_rows(logbook)
    assert [row[name] for name in ("lids", "moves", "fouls", "seconds", "outcome")] == [
        "3",
        "7",
        "1",
        "12.25",
        "solved",
    ]
    assert exported(logbook).encode().startswith(b"\xef\xbb\xbfid,")


def test_the_moves_export_has_a_row_a_move(logbook):
    add_game(logbook, game(2, seconds=3))
    rows = [[row[name] for name in ("lid", "from", "to", "landed", "think")] for row in exported_rows(logbook, True)]
    assert rows == [["1", "A", "B", "1.0", "0.0"], ["2", "A", "C", "2.0", "0.4"], ["1", "B", "C", "3.0", "0.6"]]


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_can_run_as_a_formula(logbook, moves, delimiter):
    for name in AWKWARD:
        logbook.start_event(name)
        add_game(logbook, game(), name, Trial(name, name))
    rows = csv.reader(io.StringIO(exported(logbook, moves), newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@＝"))]


@given(st.text("=+-@';\" a"))
def test_making_text_safe_can_be_undone(text):
    assert from_text(as_text(text)) == text


def verdicts(logbook):
    return [
        sentences.headline(findings(plan, logbook.read(trials_of, plan.id))) for plan in logbook.read(investigations)
    ]


def test_export_import_export_loses_nothing(logbook, open_logbook, load):
    a_day_at_the_fair(logbook)
    for name in AWKWARD:
        logbook.start_event(name)
        add_game(logbook, game(), name, Trial(name, name))
    add_game(logbook, game(move_count=None, moves=(), source=Source.MANUAL, seconds=1.234))
    add_game(logbook, game(move_count=2, outcome=Outcome.ABANDONED, source=Source.SIMULATED, guided=True, hinted=True))
    add_game(
        logbook, game(move_count=5, minimum=5, rule=Rule.SCRAMBLE, start=(1, 1, 0), goal=(0, 0, 1), uncertain=True)
    )
    logbook.hide_attempt(2)
    logbook.leave_out(1, "=The door; @banged")
    mended = add_game(logbook, game(source=Source.MANUAL, seconds=125), "Adda", Trial("Number of lids"))
    correct(logbook, mended, attempt=game(source=Source.MANUAL, seconds=12.5), person="", name="Ada")
    words = Words("Zoë", 'Is 2ⁿ; =1 "fair"?', next_steps="x" * 400)
    logbook.save_investigation(Investigation("Not begun", ("A", "B"), Measure.MOVES, ("Ada", "Ben"), (3, 4), 2, words))
    other = open_logbook("other.sqlite")
    load(exported(logbook), into=other)
    assert (exported(other), exported(other, moves=True)) == (exported(logbook), exported(logbook, moves=True))
    assert [entry.name for entry in other.recent(17)[:3:-1]] == AWKWARD
    assert entry_in(other, mended).corrections == (("name", "P1"), ("seconds", 125))
    assert entry_in(other, 1).left_out == "=The door; @banged"
    assert other.read(investigations)[0] == logbook.read(investigations)[0]
    assert verdicts(other) == verdicts(logbook)
    assert other.read(scores.to_beat, False, 3) is None
    assert load(exported(other)).startswith("Imported 0 attempts.")


def test_an_old_export_comes_in_whole_and_its_impossible_rows_do_not_count(logbook, load):
    old = SAMPLE.read_text(encoding="utf-8-sig")
    spoilt = old.replace("3,7,7,0,14.0", "3,7,7,0,0.4").replace("3,7,7,1,21.0", "3,5,7,1,21.0")
    assert load(spoilt) == "Imported 5 attempts. A new project: “Hand”. Impossible, so flagged and not counted: 2."
    assert [flaw(entry_in(logbook, id)) for id in (1, 3)] == [Exclusion.TOO_QUICK, Exclusion.TOO_FEW_MOVES]
    before = [row | {"format": "4"} for row in csv.DictReader(io.StringIO(spoilt))]
    assert [list(row.values())[: len(before[0])] for row in exported_rows(logbook)] == [[*r.values()] for r in before]
    assert "2 rows had other figures than the board measured" in load(old)


def test_a_typed_row_has_the_id_that_the_first_release_gave_it(logbook, load):
    load("name,lids,moves,seconds,variable,condition\nAda,3,7,12.5,Hand,Left\nAda,4,,63")
    assert [entry.uid for entry in logbook.recent(2)] == ["h9d6b005c49ad12e", "h32840459dc905d5"]


def test_equal_rows_are_separate_trials_and_a_longer_sheet_adds_only_its_new_rows(load):
    assert load(HEADER + "Ada,3,7,20\n" * 2) == "Imported 2 attempts."
    assert load(HEADER + "Ada,3,7,20\n" * 3) == "Imported 1 attempt. 2 were already in the logbook."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name;Lids;Moves;Seconds;Date\r\nZoë;3;7;31,5;14.03.2026\r\nBo;4;17;1:03;04.03.2026\r\n;;;;\r\n", "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("My trials, 7B\n\n" + CLEAN.upper().replace("\n", "\r"), "utf-8-sig"),
        ('Date,Player,No. of discs,Moves,Time (s)\n14/3/26,Zoë,3.0,7,"31,5"\n4/3/26,Bo,４,17,1 min 3 s', "utf-8"),
        (HEADER + "Zoë, 3, 7, 3.15E+01, 03/14/2026\n" + HEADER + "Bo,4,17,00:01:03,4 March 2026,,", "utf-8"),
    ],
)
def test_a_sheet_as_people_save_it_is_the_same_sheet(load, text, encoding):
    load(CLEAN)
    assert load(text, encoding) == "Imported 0 attempts. 2 were already in the logbook."


def test_a_sheet_fills_the_record_sheet_and_the_comparison(logbook, load):
    summary = load('lids,seconds,moves,variable,condition,notes\n3,20,,Hand,Left,x\n10,"1,250.5","1,023",hand,left,')
    assert summary.startswith("Imported 2 attempts. Columns not used: notes. No column is headed Name")
    found = logbook.read(current_findings)
    assert [(row.lids, row.fewest_moves, row.best) for row in found.sheet] == [(3, None, 20), (10, 1023, 1250.5)]
    assert (found.investigation.variable, found.investigation.conditions) == ("Hand", ("Left",))


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Cy,3,6,20", "3 lids take at least 7 moves, not 6"),
        ("Cy,3,7,-2", "negative"),
        ("Cy,3,7,0", "too quick"),
        ("Cy,3,7,", "seconds is empty"),
        ("Cy,3,7,nan", "such as 31"),
        ("Cy,3,7,1:63", "such as 31"),
        ("Cy,3,7,01:03:00", "took for hours"),
        ('Cy,3,7,"1,234"', "no thousands mark"),
        ("Cy,3,7.5,20", "whole number"),
        ("Cy,64,7,20", "from 1 to 20"),
        ("Cy,3,7,31,5", "whole date"),
        ("Cy,3,7,31,5,2026-03-14", "more cells than headings"),
        ("Cy,3,7,20,03/04/2026", "day or month first"),
        ("Cy,3,7,20,46095", "day number"),
        ('"Cy,3,7,20', "quotation mark"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(logbook, load, row, complaint):
    with pytest.raises(UserError, match=rf"sheet\.csv: line 4: .*{complaint}.*Nothing was imported"):
        load(CLEAN + row)
    assert logbook.recent(5) == []


def test_every_bad_line_is_named_up_to_ten(load):
    with pytest.raises(UserError, match=r"line 2: .*line 11: .*And 2 more"):
        load(HEADER + "Cy,3,6,20\n" * 12)


def test_files_that_are_not_sheets_are_told_apart(logbook, load):
    add_game(logbook, game())
    for text, complaint in [
        ("name,lids,weight\nAda,3,2", "no column is headed like Time"),
        ("lids,seconds,Seconds\n3,20,30", "two columns"),
        (exported(logbook, moves=True), "a row per move"),
        (exported(logbook).replace('"CCC",4,', '"CCC",5,'), "newer release"),
        (HEADER + "\n" * tables.MAX_LINES, "limit of 200,000 lines"),
    ]:
        with pytest.raises(UserError, match=complaint):
            load(text)


@pytest.mark.parametrize(
    ("cell", "spoilt"),
    [
        ('"AAA"', '"AA"'),
        ('"AAA"', '"AXA"'),
        ("1AC/0.0/", "4AC/0.0/"),
        ("1AC/0.0/", "1AC/"),
        ('{""name"": ""P1""', '{""name"": 3'),
        ('""id"": ""h', '""id"": ""\\u0000h'),
        ('""rounds"": 1', '""rounds"": 0'),
        ('""rounds"": 1', '""rounds"": '),
    ],
)
def test_an_export_whose_own_cells_were_changed_is_refused(logbook, load, cell, spoilt):
    correct(logbook, add_game(logbook, game(), "Adda", Trial("Hand", "Left")), person="", name="Ada")
    with pytest.raises(UserError, match=r"line 2: .*export it again"):
        load(exported(logbook).replace(cell, spoilt))


def test_a_huge_file_is_refused_unread(logbook, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(tables.MAX_BYTES + 1)
    with pytest.raises(UserError, match="limit of 50 MB"):
        import_file(logbook, tmp_path / "huge.csv")


CELLS = st.one_of(
    st.text(max_size=8),
    st.text("0123456789:.,/-e ms", max_size=14),
    st.sampled_from(["", "3", "7", "31.5", "yes", "scramble", "AAA", "1AC/0/1", "h" + "0" * 15, "9" * 5000, "1e99"]),
    st.sampled_from(['{"seconds": NaN}', '{"name": 3}', '{"lids": [3]}', '[{"variable": "x"}]', "[" * 5000, "[3]"]),
    st.datetimes().map(str),
)


@given(st.data())
def test_any_spoilt_export_is_imported_whole_or_refused_in_one_line(tmp_path_factory, data):
    folder = tmp_path_factory.mktemp("fuzz")
    rows = list(csv.reader(io.StringIO(SAMPLE.read_text(encoding="utf-8-sig"))))
    rows = [rows[0] + ["left_out", "corrections", "investigations"], *(row + [""] * 3 for row in rows[1:])]
    for _ in range(data.draw(st.integers(1, 3))):
        data.draw(st.sampled_from(rows))[data.draw(st.integers(0, len(rows[0]) - 1))] = data.draw(CELLS)
    text = io.StringIO()
    csv.writer(text, delimiter=data.draw(st.sampled_from(",;\t"))).writerows(rows)
    (folder / "in.csv").write_bytes(text.getvalue().encode() + data.draw(st.just(b"") | st.binary(max_size=9)))
    with closing(Logbook(folder / "a.sqlite")) as first, closing(Logbook(folder / "b.sqlite")) as second:
        try:
            import_file(first, folder / "in.csv")
        except UserError as error:
            assert len(str(error).splitlines()) == 1
            assert exported_rows(first) == []
            return
        assert import_file(first, folder / "in.csv").startswith("Imported 0")
        (folder / "out.csv").write_bytes(exported(first).encode())
        import_file(second, folder / "out.csv")
        assert exported(second) == exported(first)


def test_the_list_marks_what_is_not_plain_play(logbook):
    rude = logbook.new_entry(game(source=Source.SIMULATED), "Rude", Trial("Hand", "Left"))
    logbook.add_entries([replace(rude, name_hidden=True)])
    logbook.hide_attempt(add_game(logbook, game(move_count=None, source=Source.MANUAL), "Ada"))
    list_attempts(logbook, out := io.StringIO())
    _, first, second = (" ".join(line.split()[3:]) for line in out.getvalue().splitlines())
    assert first == "3 7 0 14.0 solved Visitor (simulated, Hand: Left)"
    assert second == "3 - 0 14.0 solved Ada (stopwatch, hidden)"
