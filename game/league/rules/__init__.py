"""The league's rules: orders, rounds, rulings and tables. They do no I/O."""
