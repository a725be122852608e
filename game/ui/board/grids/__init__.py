"""The four stacked grids."""
