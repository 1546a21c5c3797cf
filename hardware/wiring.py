"""Which wire goes where. The settings file, the drivers and the diagrams in wiring.md all read this one map."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Pin = Annotated[int, Meta(ge=2, le=27)]
Channel = Annotated[int, Meta(ge=0, le=7)]


class Wiring(Struct, frozen=True, forbid_unknown_fields=True):
    red_leds: Annotated[tuple[Pin, Pin, Pin], Meta(description="BCM pins of the red LEDs at A, B, C")] = (17, 27, 22)
    green_leds: Annotated[tuple[Pin, Pin, Pin], Meta(description="BCM pins of the green LEDs")] = (23, 24, 25)
    buzzer: Annotated[Pin, Meta(description="BCM pin that drives the buzzer's transistor")] = 18
    buzzer_type: Annotated[
        Literal["passive", "active"], Meta(description="a passive buzzer plays tunes; an active one only beeps")
    ] = "passive"
    reed_pegs: Annotated[
        tuple[Pin, Pin, Pin], Meta(description="reed: BCM pins that select A, B, C, driven low in turn")
    ] = (16, 20, 21)
    reed_levels: Annotated[
        tuple[Pin, Pin, Pin, Pin, Pin, Pin], Meta(description="reed: BCM pins that read the levels, lowest first")
    ] = (4, 5, 6, 13, 19, 26)
    fsr_channels: Annotated[tuple[Channel, Channel, Channel], Meta(description="fsr: MCP3008 channels of A, B, C")] = (
        0,
        1,
        2,
    )
    fsr_chip_select: Annotated[Literal[7, 8], Meta(description="fsr: BCM pin of SPI0's chip select")] = 8
    serial_port: Annotated[str, Meta(description='loadcell: the bridge\'s port, or "auto" to look for it')] = "auto"
    gpio_chip: Annotated[
        Annotated[int, Meta(ge=0)] | Literal["auto"], Meta(description='the N of /dev/gpiochipN, or "auto"')
    ] = "auto"


SPI_PINS = {"CLK": 11, "DIN": 10, "DOUT": 9}
"""The MCP3008's pins, by the BCM pins of SPI0 that they go to."""

BRIDGE_PINS = ((2, 5), (3, 6), (4, 7))
"""The Arduino's (DOUT, SCK) digital pins for the HX711s of A, B and C."""
