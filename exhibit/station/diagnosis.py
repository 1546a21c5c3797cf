"""What is wrong with this computer and its board, and how to cure it. For `hanoi check` and the service screen."""

from collections.abc import Sequence
from itertools import pairwise

from exhibit.config import NO_SENSOR, DataFolder, Setup
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.calibration import Calibration
from exhibit.tracking.health import Health, measure
from hardware.checks import Finding, check_display, check_machine, check_storage
from hardware.sensor import Reading

LISTEN_SECONDS = 8.0
SLOWEST_RATE = 8
LEAST_GOOD_SHARE = 0.9
NOISES_IN_A_LID = 5  # the lightest lid must stand this far out of the noise


def diagnose_computer(folder: DataFolder, setup: Setup, sensor: str) -> list[Finding]:
    if setup.problem:
        files = Finding("Set-up", False, setup.problem)
    elif setup.calibration:
        files = Finding("Set-up", True, f"The settings and the {setup.calibration.sensor} calibration are sound.")
    else:
        files = Finding("Set-up", True, "No board is set up, so the kiosk uses the simulated one.")
    machine = [] if sensor == NO_SENSOR else check_machine(sensor, setup.settings.wiring)
    return [files, *machine, check_display(), check_storage(folder.path)]


def diagnose_sensor(
    sensor: str, readings: Sequence[Reading], problem: str | None, calibration: Calibration | None
) -> list[Finding]:
    """Judge a few seconds of readings, taken with hands off the board."""
    if not readings:
        return [Finding("Sensors", False, problem or "No readings came.", "" if problem else "Check the cable.")]
    measured, health = measure(sensor, readings), Health(sensor)
    for reading in readings:
        health.feed(*reading)
    fast_enough = measured.rate >= SLOWEST_RATE
    cure = "" if fast_enough else f"Play needs {SLOWEST_RATE}. Try another cable, and close other programs."
    findings = [Finding("Sample rate", fast_enough, f"{measured.rate:.1f} readings a second.", cure)]
    for peg, seen in enumerate(measured.pegs):
        name, detail, cure = f"Peg {PEG_NAMES[peg]}", f"Reads {seen.level:,.0f}, with noise of {seen.noise:,.1f}.", ""
        if not seen.good:
            detail = "No good readings."
        if health.fault and health.fault.peg == peg:
            cure = health.fault.message
        elif seen.good < LEAST_GOOD_SHARE:
            cure = f"{1 - seen.good:.0%} of its readings are missing or corrupt. Check its wires, and shorten them."
        elif calibration and calibration.sensor == sensor:
            lightest = min(abs(after - before) for before, after in pairwise(calibration.levels[peg]))
            if seen.noise * NOISES_IN_A_LID > lightest:
                cure = "That is too noisy to sense the lightest lid. Steady the table, and check for a loose wire."
        findings.append(Finding(name, not cure, detail, cure))
    return findings
