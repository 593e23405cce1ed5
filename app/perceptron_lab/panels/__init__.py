"""The bars around the canvas, and the panels that open on demand."""
