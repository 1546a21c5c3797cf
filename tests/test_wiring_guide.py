"""wiring.md, its diagrams and the drivers' pin map can't disagree. Connections and words are compared, not bytes."""

import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from hardware.wiring import BRIDGE_PINS, SPI_PINS, Wiring
from tools.diagrams.guide import DIAGRAMS, GUIDE, sheets, with_tables
from tools.diagrams.pins import gpio

REDRAW = "out of date: run `python -m tools.diagrams`"
TEXT = GUIDE.read_text(encoding="utf-8")
REWIRED = Wiring(
    red_leds=(22, 17, 27),
    green_leds=(25, 23, 12),
    buzzer=24,
    reed_pegs=(21, 16, 20),
    reed_levels=(26, 19, 13, 6, 5, 18),
    fsr_channels=(7, 0, 3),
    fsr_chip_select=7,
)


def words(svg):
    labels = ElementTree.fromstring(svg).iterfind(".//{*}text")
    return sorted(" ".join(part for label in labels for part in label.itertext()).split())


def nets(svg):
    return [set(line.split(" = ")) for line in ElementTree.fromstring(svg).findtext("{*}desc").splitlines()]


def published(name):
    return (DIAGRAMS / f"{name}.svg").read_text(encoding="utf-8")


def pi(bcm):
    return str(gpio(bcm))


@pytest.fixture(scope="module")
def redrawn():
    return {name: sheet.svg() for name, sheet in sheets(Wiring()).items()}


@pytest.fixture(scope="module", params=["as published", "rewired"])
def drawn(request):
    """A pin map, and the connections in each of its diagrams."""
    if request.param == "rewired":
        return REWIRED, {name: nets(sheet.svg()) for name, sheet in sheets(REWIRED).items()}
    return Wiring(), {path.stem: nets(published(path.stem)) for path in DIAGRAMS.glob("*.svg")}


def test_the_published_diagrams_join_and_say_what_fresh_ones_do(redrawn):
    for name, svg in redrawn.items():
        assert (nets(published(name)), words(published(name))) == (nets(svg), words(svg)), f"{name} is {REDRAW}"


def test_the_guide_shows_every_diagram_and_no_other(redrawn):
    shown = set(re.findall(r"\(docs/diagrams/(.+)\.svg\)", TEXT))
    assert shown == set(redrawn) == {path.stem for path in DIAGRAMS.iterdir()}


def test_the_pin_tables_follow_the_pin_map():
    assert re.findall(r"<!-- pins: (\w+) -->", TEXT) == ["loadcell", "fsr", "reed", "signals"]
    assert with_tables(TEXT, Wiring()) == TEXT, f"wiring.md is {REDRAW}"
    assert "| red LED A | GPIO22 | 15 |" in with_tables(TEXT, REWIRED)


@pytest.mark.parametrize("revision", [0xA02082, 0xD03114, 0xC04170], ids=["Pi 3", "Pi 4", "Pi 5"])
def test_every_header_number_is_the_boards_own(revision, redrawn):
    header = PiBoardInfo.from_revision(revision).headers["J8"].pins
    in_tables = [(number, name) for name, number in re.findall(r"\| (GPIO\d+|3V3|5V|GND) \| (\d+) \|", TEXT)]
    in_pictures = re.findall(r"pin (\d+) \((\w+)\)", "".join(map(published, redrawn)))
    assert set(in_tables) == set(in_pictures) != set()
    for number, name in in_tables:
        assert header[int(number)].name == name


def test_each_hx711_has_its_own_data_pins_and_shares_the_power(drawn):
    joined = drawn[1]["loadcell-wiring"]
    for peg, (dout, sck) in zip("ABC", BRIDGE_PINS, strict=True):
        assert {f"Arduino D{dout}", f"HX711 {peg} DT"} in joined
        assert {f"Arduino D{sck}", f"HX711 {peg} SCK"} in joined
    assert {"Arduino 5V", *(f"HX711 {peg} VCC" for peg in "ABC")} in joined
    assert {"Arduino GND", *(f"HX711 {peg} GND" for peg in "ABC")} in joined


def test_each_fsr_runs_from_3v3_to_its_channel_with_a_resistor_to_ground(drawn):
    wiring, joined = drawn[0], drawn[1]["fsr-wiring"]
    for peg, channel in zip("ABC", wiring.fsr_channels, strict=True):
        assert {f"FSR {peg} 2", f"MCP3008 CH{channel}", f"resistor {peg} 1"} in joined
    for leg, bcm in (SPI_PINS | {"CS": wiring.fsr_chip_select}).items():
        assert {f"MCP3008 {leg}", pi(bcm)} in joined
    assert {"Pi pin 17 (3V3)", "MCP3008 VDD", "MCP3008 VREF", *(f"FSR {peg} 1" for peg in "ABC")} in joined
    assert {"Pi pin 25 (GND)", "MCP3008 AGND", "MCP3008 DGND", *(f"resistor {peg} 2" for peg in "ABC")} in joined


def test_each_reed_has_a_diode_with_its_cathode_towards_the_peg_line(drawn):
    wiring, joined = drawn[0], drawn[1]["reed-wiring"]
    for level, bcm in enumerate(wiring.reed_levels, 1):
        assert {pi(bcm), *(f"diode {peg}{level} anode" for peg in "ABC")} in joined
        for peg in "ABC":
            assert {f"diode {peg}{level} cathode", f"reed {peg}{level} 1"} in joined
    for peg, bcm in zip("ABC", wiring.reed_pegs, strict=True):
        assert {pi(bcm), *(f"reed {peg}{level} 2" for level in range(1, 7))} in joined


def test_a_high_pin_lights_its_led_or_sounds_the_buzzer(drawn):
    wiring, joined = drawn[0], drawn[1]["signals-wiring"]
    leds = [f"{colour} LED {peg}" for colour in ("red", "green") for peg in "ABC"]
    for led, bcm in zip(leds, wiring.red_leds + wiring.green_leds, strict=True):
        assert {pi(bcm), f"resistor of {led} 1"} in joined
        assert {f"resistor of {led} 2", f"{led} anode"} in joined
    assert {"Pi pin 14 (GND)", "transistor emitter", *(f"{led} cathode" for led in leds)} in joined
    assert {pi(wiring.buzzer), "base resistor 1"} in joined
    assert {"base resistor 2", "transistor base"} in joined
    assert {"transistor collector", "buzzer −", "flyback diode anode"} in joined
    assert {"buzzer resistor 2", "buzzer +", "flyback diode cathode"} in joined
