"""The lessons. Each plays by itself until somebody moves a lid, and then answers to the real ones."""
