"""`make test-windows`: the launcher and the exhibit on Windows' own Python, under Wine."""
