"""Questions that ask the student to predict a run, with feedback on each guess."""
