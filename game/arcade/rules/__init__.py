"""The rules of the Tower, Rush and the daily puzzle. They do no I/O."""
