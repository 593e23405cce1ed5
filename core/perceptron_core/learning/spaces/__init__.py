"""A space holds the points, and knows what a w makes of them: their own, or a kernel's."""
