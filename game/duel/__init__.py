"""Two programs play through a shared directory. docs/protocol.md defines what they say.

Free of I/O: `message`, `wire`, `conditions`, `series`, `conversation`, `endpoint`.
A `transport` carries the messages: `folder` or `pipes`, run on a thread by `link`.
`record` and `log` are what each side keeps in its own data folder.
"""
