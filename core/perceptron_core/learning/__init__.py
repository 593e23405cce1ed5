"""The learning algorithms. Read the four files of this folder in this order:

1. `rule` is the perceptron's rule, as in the textbook.
2. `loop` applies a rule to one point after another.
3. `events` defines what the loop emits. Every view and table is built from these events.
4. `proof` is the perceptron convergence theorem (Novikoff).

The subfolders hold the other algorithms, the spaces, the margin, the settings and the engine.
"""
