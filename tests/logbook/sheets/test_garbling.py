"""PowerShell's `>` is imitated: the bytes are read by a console's code page, and saved as UTF-16."""

import pytest

from exhibit.cli.log import import_file
from exhibit.files import UserError
from tests.logbook.scenes import exported, game
from tools.games import add_game

REAL = (
    "Zoë JOSÉ’S CAFÉ” groß“ Ãngela Þórður Ñuño Çağrı İPEK Ðặng Nguyễn Łukasz Ščepán Ōtāne Ægir "
    "Иван тим чан яна Ві Её ВІРА Νίκος αβ 肖 小A Amy肖 はな 민준 مريم שרה สมชาย आरव प्रिया தமிழ் 2ⁿ ½ ★☆ 😀 ╔╗"
)


@pytest.mark.parametrize("page", [437, 850, 852, 866, 874, 932, 936, 949, 950, 1252, "ascii"])
def test_a_garbled_export_is_refused_whatever_its_names(logbook, open_logbook, tmp_path, page):
    add_game(logbook, game(), "Ada")
    text = exported(logbook).encode().decode(page if page == "ascii" else f"cp{page}", "replace")
    (tmp_path / "out.csv").write_text(text.replace("\ufffd", "?"), encoding="utf-16")
    with pytest.raises(UserError, match=r"garbled.*--out.*Nothing was imported"):
        import_file(open_logbook("other.sqlite"), tmp_path / "out.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_real_name_is_refused(logbook, open_logbook, tmp_path, encoding):
    for name in REAL.split():
        add_game(logbook, game(), name)
    (tmp_path / "out.csv").write_bytes(exported(logbook).encode(encoding))
    import_file(other := open_logbook("other.sqlite"), tmp_path / "out.csv")
    assert [entry.name for entry in reversed(other.recent(99))] == REAL.split()
