"""The plots of the proof, of loss and errors, and of trials."""
