"""The space in which w lives: the points' own, or a kernel's."""
