"""Frontier's part: lands, the creatures on them, and who controls what."""
