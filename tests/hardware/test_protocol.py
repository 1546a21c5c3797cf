import re
from binascii import crc_hqx
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.protocol import MAX_LINE_LENGTH, BridgeClock, Decoder, Frame, encode_command
from tools.simulation.bridge import encode

counts = st.none() | st.integers(-(2**23), 2**23 - 1)
frames = st.builds(Frame, st.integers(0, 2**32 - 1), st.tuples(counts, counts, counts))
scraps = st.binary(max_size=300) | st.builds(lambda frame, cut: encode(*frame)[:cut], frames, st.integers(0, 18))
VALUES = (1, 2, 3)


def sealed(body):
    return b"%b*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def test_the_manuals_example_is_a_good_line():
    line = re.search(rb"^ +(HANOI,.*)$", (Path(__file__).parents[2] / "docs/formats.md").read_bytes(), re.M)[1]
    assert Decoder().feed(line + b"\n") == [(5012, (385402, -48830, None))]


def test_the_manuals_command_is_red_b_green_a_and_a_buzz():
    command = encode_command((False, True, False), (True, False, False), 2000)
    assert b"`%b`" % command.strip() in (Path(__file__).parents[2] / "docs/formats.md").read_bytes()


@given(st.lists(st.tuples(scraps, frames)), st.integers(1, 500))
def test_every_frame_is_found_among_scraps_however_the_bytes_are_cut(stream, size):
    data = b"".join(scrap + encode(*frame) for scrap, frame in stream)
    decoder = Decoder()
    found = [frame for start in range(0, len(data), size) for frame in decoder.feed(data[start : start + size])]
    assert found == [frame for _, frame in stream]


@given(frames, st.integers(1, 255))
def test_no_damaged_byte_passes(frame, flip):
    line = encode(*frame)
    for place in range(len(line) - 2):
        assert Decoder().feed(line[:place] + bytes([line[place] ^ flip]) + line[place + 1 :]) == []


@given(st.lists(st.text("0123456789-x+_ .", max_size=11) | st.integers(-(2**24), 2**33).map(str), max_size=6))
def test_a_good_checksum_over_nonsense_gives_nothing_out_of_range(fields):
    for millis, values in Decoder().feed(sealed(",".join(["HANOI,1", *fields]).encode())):
        assert len(fields) == 4
        assert 0 <= millis < 2**32
        assert all(value is None or -(2**23) <= value < 2**23 for value in values)


def test_a_newer_version_is_recognised_whatever_its_fields():
    decoder = Decoder()
    assert decoder.feed(sealed(b"HANOI,2,five,pegs,now") + encode(1, VALUES, version=2)) == []
    assert decoder.version == 2


def test_an_endless_line_is_not_kept():
    decoder = Decoder()
    for _ in range(100):
        decoder.feed(b"HANOI," * 1000)
    assert len(decoder._unfinished) <= MAX_LINE_LENGTH


@given(st.lists(st.tuples(st.floats(0, 5), st.lists(frames, min_size=1, max_size=4))))
def test_whatever_the_bridge_says_time_never_goes_back_nor_passes_now(polls):
    clock, now, times = BridgeClock(), 100.0, []
    for wait, batch in polls:
        now += wait
        times += [time for time, _ in clock.stamp(batch, now)]
        assert times[-1] <= now
    assert times == sorted(times)


@pytest.mark.parametrize("speed", [0.995, 1, 1.005])
def test_ten_minutes_across_the_wrap_stay_true_despite_drift_and_late_delivery(speed):
    clock, errors = BridgeClock(), []
    for poll in range(12_000):
        truths = [(4 * poll + sample) / 80 for sample in range(4)]
        batch = [Frame(int(2**32 - 300_000 + truth * speed * 1000) % 2**32, VALUES) for truth in truths]
        readings = clock.stamp(batch, truths[-1] + 0.002 + poll % 7 * 0.006)
        errors += [time - truth for (time, _), truth in zip(readings, truths, strict=True)]
    assert 0 < min(errors) < max(errors) < 0.01


def test_a_restart_is_followed_at_once():
    clock = BridgeClock()
    clock.stamp([Frame(90_000, VALUES)], 10)
    assert [time for time, _ in clock.stamp([Frame(400, VALUES), Frame(500, VALUES)], 10.5)] == pytest.approx(
        [10.4, 10.5]
    )


@pytest.mark.parametrize("seconds", [0.7, 3, 3600])
@pytest.mark.parametrize("computer", ["ran on", "stopped"])
@pytest.mark.parametrize("bridge", ["ran on", "stopped", "restarted"])
def test_a_sleep_is_not_a_wrong_speed_and_the_times_catch_up(computer, bridge, seconds):
    clock, now, uptime = BridgeClock(), 100.0, 0.0
    for poll in range(600):
        if poll == 240:
            now += seconds if computer == "ran on" else 0
            uptime = {"ran on": uptime + seconds, "stopped": uptime, "restarted": seconds / 2}[bridge]
        now, uptime = now + 0.05, uptime + 0.05
        [(time, _)] = clock.stamp([Frame(round(uptime * 1000), VALUES)], now)
        assert not clock.mistimed
        assert now - time < 0.01 or 240 <= poll < 250


@pytest.mark.parametrize("slow_poll", [0, 50, 240])
@pytest.mark.parametrize("delay", [0.2, 0.5])
def test_a_delay_between_taking_the_time_and_reading_the_port_is_not_a_wrong_speed(slow_poll, delay):
    clock, uptime = BridgeClock(), 0.0
    for poll in range(600):
        now = 100 + uptime
        uptime += delay if poll == slow_poll else 0
        clock.stamp([Frame(round(uptime * 1000), VALUES)], now)
        assert not clock.mistimed
        uptime += 0.05


def test_a_backlog_that_takes_several_reads_keeps_its_own_times():
    clock = BridgeClock()
    clock.stamp([Frame(0, VALUES)], 100)
    times = [clock.stamp([Frame(500 * read, VALUES)], 103 + read / 100)[0][0] for read in range(1, 7)]
    assert times == pytest.approx([100.5, 101, 101.5, 102, 102.5, 103], abs=0.04)
