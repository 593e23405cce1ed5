"""The space in which w lives: the points' own, or a kernel's."""

from .base import Space
from .kernel import KernelSpace
from .linear import LinearSpace

__all__ = ["KernelSpace", "LinearSpace", "Space"]
