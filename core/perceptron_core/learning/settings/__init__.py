"""Every setting is declared here once, with the presets of some courses."""
