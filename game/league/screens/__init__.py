"""The league: choosing or founding one, its tables and games, and the master's page."""
