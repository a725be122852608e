"""The screens of the cup."""
