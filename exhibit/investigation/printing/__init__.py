"""The report and the display board: web pages with their fonts and pictures inside them, made to be printed."""
