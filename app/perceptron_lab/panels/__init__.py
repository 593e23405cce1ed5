"""The tools that open beside the stage."""
