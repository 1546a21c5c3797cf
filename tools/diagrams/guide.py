"""The parts of wiring.md that are made from the pin map."""

import re
from pathlib import Path

from hardware.wiring import Wiring
from tools.diagrams import circuits, mechanics, pins
from tools.diagrams.sheet import Sheet

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "wiring.md"
DIAGRAMS = ROOT / "docs" / "diagrams"


def sheets(wiring: Wiring) -> dict[str, Sheet]:
    return {
        "header": circuits.header(wiring),
        "loadcell-wiring": circuits.loadcell(),
        "fsr-wiring": circuits.fsr(wiring),
        "reed-wiring": circuits.reed(wiring),
        "signals-wiring": circuits.signals(wiring),
        "board": mechanics.board(),
        "loadcell-peg": mechanics.loadcell(),
        "fsr-peg": mechanics.fsr(),
        "reed-peg": mechanics.reed(),
    }


def with_tables(guide: str, wiring: Wiring) -> str:
    """The guide, with a fresh table between each `<!-- pins: NAME -->` and its `<!-- end -->`."""
    tables = {name: pins.pi_table(wires) for name, wires in pins.pi_wires(wiring).items()}
    tables["loadcell"] = pins.bridge_table()
    return re.sub(
        r"(<!-- pins: (\w+) -->).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n\n{tables[found[2]]}\n\n{found[3]}",
        guide,
        flags=re.DOTALL,
    )
