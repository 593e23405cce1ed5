"""The strips around the stage."""
