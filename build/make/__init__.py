"""The scripts that make the assets and the pictures in docs/."""
