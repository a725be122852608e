"""The Tower, Rush and the daily puzzle. Only `store` and `climbs` touch files."""
