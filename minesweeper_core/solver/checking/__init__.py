"""The bit-set rules on a known layout, and the grades that they give."""
