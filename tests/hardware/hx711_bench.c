// Runs the bridge's binary in simavr, with three emulated HX711s on port D and the UART on a pty.
//
//   hx711_bench ELF PTY_FD  DOUT SCK RATE  DOUT SCK RATE  DOUT SCK RATE
//
// RATE is in samples a second; 0 is a missing chip, and -1 a DOUT shorted to ground.
// Each line of input, "MILLISECONDS A B C", runs that long with those loads. The answer, over the whole run, is
// "LONGEST_PULSE_US FEWEST_PULSES MOST_PULSES", counting the pulses of each conversion but the first.

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>

#define HZ 16000000

typedef struct {
  int dout, pulses, conversions;
  double rate;
  long load, latched;
  avr_cycle_count_t rose;
} Chip;

static avr_t *avr;
static Chip chips[3];
static avr_ioport_external_t driven = {.name = 'D'};
static avr_cycle_count_t longest_pulse;
static int pty, fewest_pulses = 999, most_pulses;

static avr_irq_t *pin(int number) { return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), number); }

static void drive(Chip *chip, int level) {
  // Without this, simavr lets the pull-up win at the next write to the port.
  driven.mask |= 1 << chip->dout;
  driven.value = (driven.value & ~(1 << chip->dout)) | level << chip->dout;
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &driven);
  avr_raise_irq(pin(chip->dout), level);
}

static avr_cycle_count_t convert(avr_t *unused, avr_cycle_count_t when, void *param) {
  Chip *chip = param;
  if (chip->conversions++) {
    if (chip->pulses < fewest_pulses) fewest_pulses = chip->pulses;
    if (chip->pulses > most_pulses) most_pulses = chip->pulses;
  }
  chip->pulses = 0;
  chip->latched = chip->load;
  drive(chip, 0);
  return when + HZ / chip->rate;
}

static void on_clock(avr_irq_t *irq, uint32_t level, void *param) {
  Chip *chip = param;
  if (level && !chip->rose) {
    chip->rose = avr->cycle;
    chip->pulses++;
    if (chip->rate > 0) drive(chip, chip->pulses > 24 || (chip->latched >> (24 - chip->pulses) & 1));
  } else if (!level && chip->rose) {
    if (avr->cycle - chip->rose > longest_pulse) longest_pulse = avr->cycle - chip->rose;
    chip->rose = 0;
  }
}

static void on_byte(avr_irq_t *irq, uint32_t value, void *param) {
  char byte = value;
  if (write(pty, &byte, 1) != 1) exit(1);
}

int main(int argc, char **argv) {
  // simavr talks on stdout, so the answers keep it and the talk goes to stderr.
  FILE *answers = fdopen(dup(1), "w");
  dup2(2, 1);

  static elf_firmware_t firmware;
  if (argc != 12 || elf_read_firmware(argv[1], &firmware)) return 1;
  pty = atoi(argv[2]);
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = HZ;
  avr_load_firmware(avr, &firmware);

  uint32_t no_echo = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_byte, NULL);
  // D2 and D3 are interrupt pins, which simavr would poll on every cycle that they are low.
  avr_extint_set_strict_lvl_trig(avr, 0, 0);
  avr_extint_set_strict_lvl_trig(avr, 1, 0);

  for (int i = 0; i < 3; i++) {
    Chip *chip = &chips[i];
    chip->dout = atoi(argv[3 + 3 * i]);
    chip->rate = atof(argv[5 + 3 * i]);
    avr_irq_register_notify(pin(atoi(argv[4 + 3 * i])), on_clock, chip);
    if (chip->rate) drive(chip, chip->rate > 0);
    if (chip->rate > 0) avr_cycle_timer_register(avr, HZ / chip->rate * (1 + 0.37 * i), convert, chip);
  }

  avr_cycle_count_t until = 0;
  long milliseconds;
  while (scanf("%ld %ld %ld %ld", &milliseconds, &chips[0].load, &chips[1].load, &chips[2].load) == 4) {
    until += milliseconds * (HZ / 1000);
    while (avr->cycle < until)
      if (avr_run(avr) >= cpu_Done) return 1;
    fprintf(answers, "%f %d %d\n", longest_pulse * 1e6 / HZ, fewest_pulses, most_pulses);
    fflush(answers);
  }
  return 0;
}
