"""The part of lgpio that gpiozero calls, behaving as lgpio's C source does."""


def write_files(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


class FakeLgpio:
    __file__ = "/usr/lib/python3/dist-packages/lgpio.py"
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    OUTPUT = 2

    class error(Exception):
        pass

    def __init__(self, labels):
        self.labels = labels
        self.forbidden = False
        self.busy = set()
        self.open_chips = []
        self.modes = {}
        self.levels = {}
        self.waves = {}
        self.writes = []
        self.switches = set()
        """Closed reed switches, as (peg pin, level pin)."""
        self.voltages = [0] * 8
        self.spi = None

    def high_pins(self):
        return {pin for pin, level in self.levels.items() if level and self.modes[pin] == self.OUTPUT}

    def gpiochip_open(self, chip):
        if self.forbidden:
            raise self.error("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        if self.modes.get(pin, self.OUTPUT) == self.OUTPUT:
            self.modes[pin] = flags

    def gpio_claim_output(self, handle, pin):
        self.modes[pin], self.levels[pin] = self.OUTPUT, 0

    def gpio_free(self, handle, pin):
        del self.modes[pin]

    def gpio_get_mode(self, handle, pin):
        return self.modes[pin]

    def gpio_write(self, handle, pin, level):
        self.levels[pin] = level
        self.writes.append(pin)

    def gpio_read(self, handle, pin):
        pulled_low = any(level == pin and not self.levels[peg] for peg, level in self.switches)
        return self.modes[pin] == self.SET_PULL_UP and not pulled_low

    def tx_pwm(self, handle, pin, frequency, duty):
        if frequency:
            self.waves[pin] = frequency, duty
        elif self.waves.pop(pin, None):
            self.levels[pin] = 1  # a stopped wave stays where it was, and this is the worse case
        else:
            raise self.error("bad PWM micros")

    def spi_open(self, port, device, baud, flags):
        self.spi = port, device
        return 1

    def spi_close(self, handle):
        self.spi = None

    def spi_xfer(self, handle, data):
        """An MCP3008, clock by clock as in its data sheet. DOUT floats high until the null bit."""
        bits = "".join(f"{byte:08b}" for byte in data)
        start = bits.index("1")
        assert bits[start + 1] == "1", "single-ended"
        result = self.voltages[int(bits[start + 2 : start + 5], 2)]
        answer = ("1" * (start + 6) + f"0{result:010b}").ljust(len(bits), "0")[: len(bits)]
        return len(data), int(answer, 2).to_bytes(len(data))
