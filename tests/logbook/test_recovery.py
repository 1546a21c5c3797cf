"""The logbook outlives damage to its file."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from exhibit.cli.log import import_file
from exhibit.investigation import findings
from exhibit.logbook import Logbook, Trial, scores
from exhibit.logbook.disk import backups
from tests.logbook.scenes import a_day_at_the_fair, changes, entry_in, exported, game, plan_of
from tests.logbook.test_upgrade import thaw
from tools.games import add_game

SECTOR = 512


def zeroed(data, at):
    return data[:at] + bytes(SECTOR) + data[at + SECTOR :]


def sectors_in_use(data):
    return [at for at in range(0, len(data), SECTOR) if any(data[at : at + SECTOR])]


def opened_with(data, folder, backed_up=None):
    folder.mkdir()
    (folder / "logbook.sqlite").write_bytes(data)
    if backed_up:
        shutil.copytree(backed_up, folder / "backups")
    return Logbook(folder / "logbook.sqlite")


def names(logbook):
    return [entry.name for entry in logbook.recent(9)]


def test_no_zeroed_sector_loses_anything_that_was_backed_up(logbook, tmp_path):
    for lids in (3, 6, 2, 8, 4, 3):
        add_game(logbook, game(lids, 200), "आरव", Trial("Hand", "Left"))
    logbook.write_words(plan_of(logbook).id, "conclusion", "बायाँ हाथ धीमा था। " * 50)
    logbook.leave_out(2, "फ़ोन बजा " * 40)
    logbook.tend()
    whole, expected = logbook.database.path.read_bytes(), (exported(logbook), changes(logbook))
    restored = 0
    for at in sectors_in_use(whole):
        damaged = opened_with(zeroed(whole, at), tmp_path / str(at), tmp_path / "backups")
        assert (exported(damaged), changes(damaged)) == expected, at
        restored += "restored from its backup, with 6 attempts" in (damaged.warning or "")
    assert restored > 50


def test_what_came_after_the_backup_is_added_if_it_can_be_read(logbook, tmp_path):
    a_day_at_the_fair(logbook)
    logbook.tend()
    add_game(logbook, game(), "Latest")
    logbook.hide_attempt(1)
    whole = logbook.database.path.read_bytes()
    middle = whole.index(entry_in(logbook, 20).uid.encode() + b"20")
    damaged = opened_with(zeroed(whole, middle // 4096 * 4096), tmp_path / "after", tmp_path / "backups")
    assert exported(damaged) == exported(logbook) and "with 45 attempts" in damaged.warning


@pytest.mark.parametrize("sector", [0, 7])
def test_a_game_since_the_backup_outlives_damage_to_the_first_page(logbook, tmp_path, sector):
    add_game(logbook, game(), "Ada")
    logbook.tend()
    add_game(logbook, game(8, 200), "Latest")  # long enough to need new pages
    damaged = zeroed(logbook.database.path.read_bytes(), sector * SECTOR)
    assert exported(opened_with(damaged, tmp_path / "after", tmp_path / "backups")) == exported(logbook)


def test_with_no_backup_a_bad_page_costs_only_its_own_rows(logbook, tmp_path, open_logbook):
    a_day_at_the_fair(logbook)
    whole = logbook.database.path.read_bytes()
    pages = {whole.index(entry.uid.encode() + b"20") // 4096 for entry in (entry_in(logbook, 9), entry_in(logbook, 29))}
    lost = sum(whole[page * 4096 :][:4096].count(b"classicsolved") for page in pages)
    for page in pages:
        whole = zeroed(whole, page * 4096)
    damaged = opened_with(whole, tmp_path / "after")
    assert len(damaged.recent(99)) == 44 - lost > 25 and "rescued" in damaged.warning
    said = import_file(open_logbook("other.sqlite"), tmp_path / "after/logbook-damaged-1.sqlite")
    assert said.startswith(f"Imported {44 - lost} attempts.")


def test_no_zeroed_sector_of_release_1_2_s_logbook_stops_the_upgrade(tmp_path):
    whole, kept = thaw(3, tmp_path / "old.sqlite").read_bytes(), []
    for at in sectors_in_use(whole):
        damaged = opened_with(zeroed(whole, at), tmp_path / str(at))
        kept.append(len(damaged.recent(99, with_hidden=True)))
        assert exported(damaged) and add_game(damaged, game()) and (kept[-1] == 27 or "damaged" in damaged.warning)
    assert kept.count(27) > len(kept) / 2


def test_no_scrambling_of_the_file_stops_the_exhibit(logbook, tmp_path):
    a_day_at_the_fair(logbook)
    logbook.tend()
    whole, chance = logbook.database.path.read_bytes(), random.Random(5)
    for round in range(20):
        data, start = bytearray(whole), chance.randrange(len(whole))
        data[start : start + 300] = chance.randbytes(300)
        scrambled = opened_with(data, tmp_path / str(round), tmp_path / "backups")
        assert len(scrambled.recent(99)) >= 44 and scrambled.read(findings.current_findings).trials
        assert scrambled.read(scores.leaderboards) and add_game(scrambled, game())


@pytest.mark.parametrize("found_by", [names, lambda logbook: add_game(logbook, game(), "Ada"), Logbook.tend])
def test_damage_while_it_runs_is_mended_and_never_backed_up(logbook, tmp_path, found_by):
    add_game(logbook, game(), "Ada")
    logbook.tend()
    whole = logbook.database.path.read_bytes()
    logbook.database.path.write_bytes(damaged := zeroed(whole, whole.rindex(b"Ada") // 4096 * 4096))
    found_by(logbook)
    add_game(logbook, game(), "Bo")
    assert names(logbook)[0] == "Bo" and entry_in(logbook, 1).name == "Ada" and "damaged" in logbook.warning
    assert (tmp_path / "logbook-damaged-1.sqlite").read_bytes() == damaged
    assert all(names(Logbook(path)) for path in backups.newest_first(logbook.database.path))


def test_a_few_backups_are_kept_and_a_damaged_one_is_passed_over(logbook, open_logbook):
    for name in "ABCDE":
        add_game(logbook, game(), name)
        logbook.tend()
    newest, *others = backups.newest_first(logbook.database.path)
    for path in (newest, logbook.database.path):
        path.write_bytes(b"")
    assert len(others) == 2 and names(open_logbook()) == [*"DCBA"]


def test_a_missing_logbook_is_restored(logbook):
    add_game(logbook, game(), "Ada")
    logbook.close()
    logbook.database.path.unlink()
    assert names(logbook) == ["Ada"] and "was missing" in logbook.warning


def test_each_hopeless_file_is_kept_under_its_own_name(open_logbook, tmp_path):
    for number in (1, 2):
        (tmp_path / "logbook.sqlite").write_text(f"rubbish {number}" * 99)
        logbook = open_logbook()
        add_game(logbook, game(), "Ada")
        assert names(logbook) == ["Ada"] and f"logbook-damaged-{number}.sqlite" in logbook.warning
    assert [path.read_text()[:9] for path in sorted(tmp_path.glob("*-damaged-*"))] == ["rubbish 1", "rubbish 2"]


def test_the_log_of_a_deleted_logbook_is_not_played_into_the_next(open_logbook, tmp_path):
    with closing(sqlite3.connect(thaw(3, tmp_path / "old.sqlite"))) as db:
        db.executescript("UPDATE attempts SET name = 'Ada'")
        shutil.copy(tmp_path / "old.sqlite-wal", tmp_path / "next.sqlite-wal")
    fresh = open_logbook("next.sqlite")
    assert (names(fresh), fresh.warning) == ([], None)


def test_the_one_file_is_whole_while_the_exhibit_is_open(logbook, tmp_path):
    for _ in range(10):
        add_game(logbook, game())
    assert len(opened_with(logbook.database.path.read_bytes(), tmp_path / "copy").recent(99)) == 10
