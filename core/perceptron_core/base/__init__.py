"""What every layer needs: errors, limits, progress, and the reading of typed values."""
