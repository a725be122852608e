"""Two programs play through a shared folder. docs/protocol.md defines what they say.

`protocol/` is free of I/O, and `transports/` carry its messages. A `Connection` joins the two,
and keeps the `record` and the `log` in this side's data folder.
"""
