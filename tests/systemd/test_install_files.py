"""What can be checked without installing. `make test-boot` runs it all under a real systemd."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNIT = (SYSTEMD / "hanoi.service").read_text(encoding="utf-8")
INSTALLER = SYSTEMD / "install.sh"


def run(tool, *arguments):
    if not shutil.which(tool):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")
    return subprocess.run([tool, *arguments], capture_output=True, text=True, check=False)


def verify(unit, folder):
    """systemd insists that a unit's program exists, so one that does stands in for the installed one."""
    path = folder / "hanoi.service"
    path.write_text(unit.replace("/opt/hanoi/current/bin/hanoi", "/bin/true"), encoding="utf-8")
    return run("systemd-analyze", "verify", "--recursive-errors=no", path)


def setting(name):
    return re.search(rf"^{name}=(.*)", UNIT, re.MULTILINE)[1]


@pytest.mark.parametrize("unit", sorted(SYSTEMD.glob("*.service")), ids=lambda unit: unit.name)
def test_systemd_accepts_the_unit(unit, tmp_path):
    result = verify(unit.read_text(encoding="utf-8"), tmp_path)
    assert result.returncode == 0, result.stderr


def test_a_misspelt_key_would_be_caught(tmp_path):
    result = verify(UNIT.replace("WatchdogSec", "WatchdogSecs"), tmp_path)
    assert result.returncode != 0
    assert "WatchdogSecs" in result.stderr


def test_the_scripts_pass_shellcheck():
    result = run("shellcheck", *SYSTEMD.glob("*.sh"))
    assert result.returncode == 0, result.stdout


def test_the_exhibit_is_not_root_and_restarts_without_limit():
    assert (setting("User"), setting("Restart"), setting("StartLimitIntervalSec")) == ("hanoi", "always", "0")


def test_an_upgrade_is_on_trial_for_longer_than_the_watchdog_waits():
    trial = re.search(r"TRIAL_SECONDS=(\d+)", INSTALLER.read_text(encoding="utf-8"))[1]
    assert int(trial) > int(setting("WatchdogSec"))


def test_the_installer_can_be_run_straight_from_a_clone():
    assert os.access(INSTALLER, os.X_OK)
    assert "--uninstall" in run("bash", INSTALLER, "--help").stdout


def test_the_exhibit_may_use_a_speaker_and_set_the_clock():
    groups = re.search(r"for group in (.*); do", INSTALLER.read_text(encoding="utf-8"))[1].split()
    allowed = re.findall(r'"org\.freedesktop\.(.*)"', (SYSTEMD / "hanoi.rules").read_text(encoding="utf-8"))
    assert "audio" in groups
    assert {"timedate1.set-time", "timedate1.set-ntp"} <= set(allowed)
