"""The data folder and its files. Nothing here loses what was saved before."""
