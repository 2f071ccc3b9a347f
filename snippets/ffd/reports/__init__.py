"""One analysis of scored rows, shown as JSON, in the terminal or as a page."""
