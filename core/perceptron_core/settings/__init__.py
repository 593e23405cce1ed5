"""Every setting, and the courses' presets."""
