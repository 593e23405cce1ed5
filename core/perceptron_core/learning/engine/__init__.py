"""The engine makes a whole run of a problem with the loop, and keeps its trace."""
