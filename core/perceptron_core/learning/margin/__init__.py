"""Finding the margin ρ and w_f, or else a few points (a witness) that no w can separate."""
