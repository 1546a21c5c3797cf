"""The report and the poster: web pages with their fonts and pictures inside them, made to be printed."""
