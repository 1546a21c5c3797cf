"""Drivers for the sensors, LEDs and buzzer. Internal; knows no puzzle."""
