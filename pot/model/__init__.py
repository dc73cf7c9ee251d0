"""Pieces, areas, grids and containers; what a request changes, and what each viewer sees of it."""
