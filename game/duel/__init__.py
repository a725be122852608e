"""Two programs play each other, by link or in a folder. docs/protocol.md says how they talk.

`protocol/` is free of I/O, and `transports/` carry its messages. A `Connection` joins the two,
and keeps the `record` and the `log` in this side's data folder.
"""
