"""Every layer needs these: errors, limits, progress, and the reading of typed values."""
