"""From a table to labelled points. `choose` states the rules."""
