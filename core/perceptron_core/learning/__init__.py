"""This is how the perceptron learns. Read the four files of this folder in this order:

1. `rule` is the perceptron's rule, as in the textbook.
2. `loop` applies a rule to one row after another.
3. `events` are what the loop emits. Every view and table is made from them.
4. `proof` is what the rule guarantees.

The folders hold the rest: other forms, other spaces, the margin, the settings and the engine.
"""
