"""Which records there are, which pairs are candidates, and which pair is true."""
