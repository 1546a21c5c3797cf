"""What is wrong with this computer and its board, and the remedies. For `hanoi check` and the service screen."""

from exhibit import clock
from exhibit.config import STOPWATCH, DataFolder, Setup
from exhibit.puzzle import PEG_NAMES
from exhibit.tracking.calibration.calibrator import Assessment
from exhibit.tracking.calibration.health import Health, PegMeasurement, measure
from exhibit.tracking.report import Report, Silence
from exhibit.tracking.sensors import MODELS
from exhibit.tracking.sensors.model import NOISE_CURE, SensorModel
from hardware.checks import Finding, check_storage, check_usb
from hardware.rig import SENSORS

from .sensing import Run

MIN_RATE = 8
LOOK_BACK_SECONDS = 9.5  # long enough for any sensor's symptom to count as a fault
MIN_GOOD_SHARE = 0.9
CLOCK_REMEDY = "Choose the right board in the Arduino IDE and upload the sketch again, or try another Arduino."
REBUILD = "Empty the pegs, wait a few seconds, and build a tower of three or more lids, one at a time."
SILENCES = {
    Silence.NO_READINGS: ("A peg has stopped giving readings.", "Check its wires, and the cable."),
    Silence.RESTLESS: ("It has yet to see all three pegs at rest.", "Take hands off, and steady the table."),
    Silence.DRIFTING: ("A peg's reading sways while no lid moves.", "Keep draughts off it."),
    Silence.LOST: ("No story of the lids fits the readings.", REBUILD),
    Silence.ON_TRIAL: ("Its story fits only if a zero or a lid has changed.", "Make a move or two."),
    Silence.DISPUTED: ("Two stories fit, and they differ about a foul or a win.", "Make a move or two."),
    Silence.OLD_NEWS: ("It has only just worked out the last few moves.", "Check again."),
    Silence.DOUBTFUL_WIN: ("The tower may have had one more lid.", "Check again."),
    Silence.STRANGE_LOAD: ("Something that is no lid is resting on a peg.", "Take it off."),
}


def diagnose_computer(folder: DataFolder, setup: Setup, sensor: str | None) -> list[Finding]:
    if setup.problem:
        files = Finding("Set-up", False, setup.problem)
    elif calibration := setup.calibration:
        detail = f"The settings and the {calibration.sensor} calibration, of {calibration.lids} lids, are sound."
        files = Finding("Set-up", True, detail)
    elif setup.settings.sensor == STOPWATCH:
        files = Finding("Set-up", True, "This build has no sensors: games are timed with the stopwatch.")
    else:
        files = Finding("Set-up", True, "No board is set up, so the kiosk uses the simulated one.")
    usb = [check_usb()] if sensor and SENSORS[sensor].bus == "serial" else []
    findings = [files, *usb, check_storage(folder.path)]
    if clock.is_doubtful():  # which an offline Pi always is at first, so it is no failure
        detail = "The date may be wrong: this Pi has not been told the time since it was switched on."
        findings.append(Finding("Clock", True, detail, "Set it in Service, under Date and time."))
    return findings


def diagnose_run(run: Run, seconds: float = LOOK_BACK_SECONDS) -> list[Finding]:
    """Judge the last seconds of a run, taken with hands off the board."""
    sensor, readings = run.sensor, list(run.readings.since(run.readings.latest - seconds))
    if run.problem or not readings:
        return [Finding("Sensors", False, run.problem or "No readings came. Check the cable.")]
    calibration = run.calibration if run.calibration and run.calibration.sensor == sensor else None
    model = calibration.model() if calibration else MODELS[sensor]()
    measured, health = measure(sensor, readings), Health(sensor, calibration)
    for reading in readings:
        health.feed(*reading)
    findings = [_diagnose_peg(peg, seen, model, health.faults.get(peg)) for peg, seen in enumerate(measured.pegs)]
    if all(finding.ok for finding in findings) and (why := model.impossible([peg.level for peg in measured.pegs])):
        levels = ", ".join(f"{peg.level:,.0f}" for peg in measured.pegs)
        findings = [Finding("Readings", False, f"No lids could give {levels}.", why)]
    return [*findings, _diagnose_rate(measured.rate, run.mistimed)]


def diagnose_calibration(verdict: Assessment | str) -> Finding:
    if isinstance(verdict, str):
        return Finding("Calibration", False, "It failed.", verdict)
    return Finding("Calibration", True, f"It found {verdict.calibration.lids} lids.", " ".join(verdict.advice))


def describe(finding: Finding) -> str:
    line = f"{'ok  ' if finding.ok else 'FAIL'}  {finding.name}: {finding.detail}"
    return f"{line}\n      Cure: {finding.remedy}" if finding.remedy else line


def diagnose_tracking(report: Report) -> list[Finding]:
    """Why the tracker is silent, if it is, and any lid that has changed since calibration."""
    findings = [Finding("Tracking", True, "It is sure where the lids are.")]
    if report.silence is not None:
        why, remedy = SILENCES[report.silence]
        findings = [Finding("Tracking", False, f"It is keeping quiet. {why}", remedy)]
    if lid := report.changed_lid:
        remedy = "Look for a lost washer or a swapped lid, then recalibrate."
        findings.append(Finding(f"Lid {lid}", False, "It no longer weighs what it did.", remedy))
    return findings


def _diagnose_peg(peg: int, seen: PegMeasurement, model: SensorModel, fault: str | None) -> Finding:
    remedy = ""
    if fault:
        remedy = fault
    elif seen.good < MIN_GOOD_SHARE:
        remedy = f"{1 - seen.good:.0%} of its readings are missing or corrupt. Check its wires, and shorten them."
    elif model.too_noisy(peg, seen.noise):
        remedy = f"That is too noisy to sense the lightest lid. {NOISE_CURE}"
    detail = f"Reads {seen.level:,.0f}, with noise of {seen.noise:,.1f}." if seen.good else "No good readings."
    return Finding(f"Peg {PEG_NAMES[peg]}", not remedy, detail, remedy)


def _diagnose_rate(rate: float, mistimed: bool) -> Finding:
    if mistimed:
        return Finding("Sample rate", False, "The Arduino's clock runs at the wrong speed.", CLOCK_REMEDY)
    remedy = "" if rate >= MIN_RATE else f"Play needs {MIN_RATE}. Try another cable, and close other programs."
    return Finding("Sample rate", not remedy, f"{rate:.1f} readings a second.", remedy)
