"""The margin ρ and w_f, or a witness that the points are not linearly separable."""
