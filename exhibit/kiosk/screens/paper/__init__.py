"""Sheets in and pages out: importing, saving a copy, and printing. In English, as the pages are."""
