"""The panels that open beside the views."""
