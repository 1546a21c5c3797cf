"""The lessons. Moving a lid closes one, unless it has `uses_lids` and so follows the real board."""
