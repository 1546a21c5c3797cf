"""PowerShell's `>` is imitated: the bytes are read by a console's code page, and saved as UTF-16."""

import pytest

from exhibit.cli.log import import_file
from exhibit.files import UserError
from exhibit.logbook.garbling import CODE_PAGES, refuse_if_garbled
from tests.logbook.scenes import exported, game

REAL = (
    "Zoë JOSÉ’S CAFÉ” groß“ Ãngela Þórður Ñuño Çağrı İPEK Ðặng Nguyễn Łukasz Ščepán Ōtāne Ægir "
    "Иван тим чан яна Ві Её ВІРА Νίκος αβ 肖 小A Amy肖 はな 민준 مريم שרה สมชาย आरव प्रिया தமிழ் 2ⁿ ½ ★☆ 😀 ╔╗"
)


@pytest.mark.parametrize("page", [437, 850, 852, 866, 874, 932, 936, 949, 950, 1252, "ascii"])
def test_a_garbled_export_is_refused_whatever_its_names(logbook, open_logbook, tmp_path, page):
    logbook.add(game(), "Ada")
    text = exported(logbook).encode().decode(page if page == "ascii" else f"cp{page}", "replace")
    (tmp_path / "out.csv").write_text(text.replace("\ufffd", "?"), encoding="utf-16")
    with pytest.raises(UserError, match=r"garbled.*--out.*Nothing was imported"):
        import_file(open_logbook("other.sqlite"), tmp_path / "out.csv")


@pytest.mark.parametrize("page", [437, 850, 852, 866, 1252])
@pytest.mark.parametrize("name", ["Zoë", "José", "Ayşe", "आरव", "अमन", "प्रिया", "Иван", "李明"])
def test_so_is_a_garbled_name_in_any_sheet(page, name):
    with pytest.raises(ValueError, match="garbled"):
        refuse_if_garbled(f"name,lids,seconds\n{name},3,9".encode().decode(f"cp{page}", "replace"))


@pytest.mark.parametrize("page", CODE_PAGES)
def test_every_listed_code_page_is_known(page):
    with pytest.raises(ValueError, match="garbled"):
        refuse_if_garbled("Zoë, José, Müller".encode().decode(f"cp{page}", "replace"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_real_name_is_refused(logbook, open_logbook, tmp_path, encoding):
    for name in REAL.split():
        logbook.add(game(), name)
    (tmp_path / "out.csv").write_bytes(exported(logbook).encode(encoding))
    import_file(other := open_logbook("other.sqlite"), tmp_path / "out.csv")
    assert [entry.name for entry in reversed(other.recent(99))] == REAL.split()
