"""Runs a form's rule over the rows. Start with `loop`."""
