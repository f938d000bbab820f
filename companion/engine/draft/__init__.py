"""Tower's part: the Draft Zone, the empty seats and the shared library's count."""
