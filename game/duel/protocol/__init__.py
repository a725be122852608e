"""What the two sides say, and what follows from it. Free of I/O."""
