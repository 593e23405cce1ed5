"""Plots of the convergence proof, the loss and the error rate."""
