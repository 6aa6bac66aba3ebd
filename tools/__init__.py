"""Tools for working on pigkit. They are not installed with it."""
