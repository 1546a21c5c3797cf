"""From raw numbers to steps: when a peg has come to rest, and by how much its load changed."""
