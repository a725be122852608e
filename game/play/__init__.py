"""Players, the running game and its series: all that a front end needs."""
