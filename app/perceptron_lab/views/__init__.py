"""Views draw an event and emit intents. They do no mathematics."""
