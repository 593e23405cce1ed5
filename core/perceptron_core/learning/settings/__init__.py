"""The declaration of every setting, and the presets of some courses."""
