"""The margin, the witness that there is none, and the convergence proof."""
