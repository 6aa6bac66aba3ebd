"""Distributions, exact results, the solver and the simulator. This layer adds NumPy."""
