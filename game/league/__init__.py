"""A league in a shared folder. docs/league-format.md defines its files.

Players hand in order files. The master evaluates them in rounds, and publishes each round as a
list of events. Everybody's picture of the league is the fold of those events.

Free of I/O: `orders`, `order_file`, `order_text`, `state`, `events`, `standings`, `seasons`,
`wins`, `evaluation`, `rulings`, and the two texts made from them, `log` and `report`.
With I/O: `folder`, `history`, `memberships`, `master`, and a member's `courier` and `client`.
"""
