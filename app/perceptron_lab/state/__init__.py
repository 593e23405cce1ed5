"""The document, the run and the cursor. No widgets."""
