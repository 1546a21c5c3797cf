"""Run `python -m tools.diagrams` after changing hardware/wiring.py or a drawing."""

from hardware.wiring import Wiring
from tools.diagrams.guide import DIAGRAMS, GUIDE, sheets, with_tables

for name, sheet in sheets(Wiring()).items():
    (DIAGRAMS / f"{name}.svg").write_text(sheet.svg(), encoding="utf-8")
GUIDE.write_text(with_tables(GUIDE.read_text(encoding="utf-8"), Wiring()), encoding="utf-8")
