"""The strips above and below the canvas."""
