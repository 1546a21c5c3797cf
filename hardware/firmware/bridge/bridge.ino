// The Tower of Hanoi exhibit's bridge, for a 5 V Arduino. It needs no extra libraries.
// It reads three HX711 load-cell chips and sends their raw counts over USB, a line at a time:
//
//     HANOI,1,5012,385402,-48830,x*CRC      version, milliseconds, pegs A, B and C, checksum
//
// An x means that chip had nothing new. To watch, open the Serial Monitor at 115200 baud.
// It never tares: opening the port restarts the Arduino, perhaps with lids on the pegs.
//
// It also drives six LEDs and a piezo, as the computer commands:
//
//     SHOW,17,2000*CRC                      a bit for each LED, hertz (0 is silence), checksum
//
// After changing this file, run `make firmware`: the exhibit uploads the compiled copy, bridge.bin.

const int VERSION = 1;
const long BAUD = 115200;
const byte PEGS = 3;
const byte DOUT_PINS[PEGS] = {2, 3, 4};
const byte SCK_PINS[PEGS] = {5, 6, 7};
const byte LEDS = 6;
const byte LED_PINS[LEDS] = {A0, A2, A4, A1, A3, A5};  // red at pegs A, B and C, then green
const byte BUZZER_PIN = 9;
const unsigned long DARK_AFTER_MS = 700;  // with no command for this long, the computer has gone
const unsigned long START_DELAY_MS = 500; // Windows can take a port that talks at once for a mouse
const unsigned long DEAD_AFTER_MS = 200;  // two samples at the slow rate, 10 a second
const unsigned long HEARTBEAT_MS = 250;   // the longest gap between lines

long counts[PEGS];
bool fresh[PEGS];
unsigned long heardAt[PEGS];
unsigned long sentAt;

char command[24];
byte commandLength;
unsigned long commandedAt;
unsigned int shownLeds, shownHertz;

// CRC-16, with the polynomial 0x1021, starting from 0xFFFF.
uint16_t checksum(const char *text, int length) {
  uint16_t crc = 0xFFFF;
  for (int i = 0; i < length; i++) {
    crc ^= (uint16_t)text[i] << 8;
    for (byte shift = 0; shift < 8; shift++) crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
  }
  return crc;
}

// One clock pulse, and the bit that it brings out.
bool pulse(byte peg) {
  noInterrupts();  // the clock may stay high for 50 microseconds at most; at 60 the chip powers down
  digitalWrite(SCK_PINS[peg], HIGH);
  delayMicroseconds(1);
  digitalWrite(SCK_PINS[peg], LOW);
  interrupts();
  return digitalRead(DOUT_PINS[peg]);
}

void readChip(byte peg) {
  long count = 0;
  for (byte i = 0; i < 24; i++) count = count * 2 + pulse(peg);
  if (count >= 0x800000L) count -= 0x1000000L;  // the top bit is the sign

  // The 25th pulse chooses channel A at gain 128. A working chip answers it by raising DOUT.
  if (!pulse(peg)) return;
  counts[peg] = count;
  fresh[peg] = true;
  heardAt[peg] = millis();
}

void sendLine() {
  char line[64];
  sentAt = millis();
  int length = sprintf(line, "HANOI,%d,%lu", VERSION, sentAt);
  for (byte peg = 0; peg < PEGS; peg++) {
    length += fresh[peg] ? sprintf(line + length, ",%ld", counts[peg]) : sprintf(line + length, ",x");
    fresh[peg] = false;
  }
  sprintf(line + length, "*%04X\r\n", checksum(line, length));
  Serial.print(line);
}

void show(unsigned int leds, unsigned int hertz) {
  for (byte led = 0; led < LEDS; led++) digitalWrite(LED_PINS[led], (leds >> led) & 1 ? HIGH : LOW);
  if (hertz && hertz != shownHertz) tone(BUZZER_PIN, hertz);
  if (!hertz && shownHertz) noTone(BUZZER_PIN);
  shownLeds = leds;
  shownHertz = hertz;
}

// Carries out a whole line, if it is a command and its checksum is right.
void obey(const char *line) {
  if (strncmp(line, "SHOW,", 5) != 0) return;
  char *end;
  unsigned int leds = strtoul(line + 5, &end, 10);
  if (*end != ',') return;
  unsigned int hertz = strtoul(end + 1, &end, 10);
  if (*end != '*' || strtoul(end + 1, NULL, 16) != checksum(line, end - line)) return;
  show(leds, hertz);
  commandedAt = millis();
}

void readCommands() {
  while (Serial.available()) {
    char letter = Serial.read();
    if (letter == 'S') commandLength = 0;  // drop any noise that came before the command
    if (letter == '\n') {
      command[commandLength] = 0;
      commandLength = 0;
      obey(command);
    } else if (commandLength < sizeof command - 1) {
      command[commandLength++] = letter;
    }
  }
  if ((shownLeds || shownHertz) && millis() - commandedAt >= DARK_AFTER_MS) show(0, 0);
}

void setup() {
  for (byte peg = 0; peg < PEGS; peg++) {
    pinMode(SCK_PINS[peg], OUTPUT);
    pinMode(DOUT_PINS[peg], INPUT_PULLUP);  // so that a missing chip is never "ready"
  }
  for (byte led = 0; led < LEDS; led++) pinMode(LED_PINS[led], OUTPUT);
  pinMode(BUZZER_PIN, OUTPUT);
  Serial.begin(BAUD);
  delay(START_DELAY_MS);
  sentAt = millis();
  for (byte peg = 0; peg < PEGS; peg++) {
    // Discard the stale sample. If the next overwrites it half way, a second read discards the rest of that one.
    for (byte reads = 0; reads < 2 && digitalRead(DOUT_PINS[peg]) == LOW; reads++) readChip(peg);
    fresh[peg] = false;
    heardAt[peg] = sentAt;
  }
}

// Each chip keeps its own time. A line goes out once every living chip has something new.
void loop() {
  readCommands();
  bool news = false;
  bool waiting = false;
  for (byte peg = 0; peg < PEGS; peg++) {
    if (digitalRead(DOUT_PINS[peg]) == LOW) readChip(peg);
    if (fresh[peg]) {
      news = true;
    } else if (millis() - heardAt[peg] < DEAD_AFTER_MS) {
      waiting = true;
    }
  }
  if ((news && !waiting) || millis() - sentAt >= HEARTBEAT_MS) sendLine();
}
