"""This package has labelled points, given or generated."""
