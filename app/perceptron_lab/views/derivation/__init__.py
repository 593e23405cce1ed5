"""The proof, derived line by line, beside a picture of the update."""
