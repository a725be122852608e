"""A league in a shared folder. docs/league-format.md defines its files.

Players hand in order files. The master evaluates them in rounds, and publishes each round as a
list of events. Everybody's picture of the league is the fold of those events.
"""
