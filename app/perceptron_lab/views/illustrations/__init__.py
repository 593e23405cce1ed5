"""The views that each explain one idea: in a panel, on the stage, or on an exported page."""
