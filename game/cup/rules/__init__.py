"""The rules of a cup. They do no I/O."""
