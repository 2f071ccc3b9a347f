"""Build code: runs the examples and places them, with formulas and library code, on pages."""
