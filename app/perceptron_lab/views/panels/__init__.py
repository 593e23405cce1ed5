"""The panels that open on demand."""
