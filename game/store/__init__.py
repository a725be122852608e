"""The data folder: one SQLite database, its plain copies, its backups and the merge.

A running copy reads a database in memory, so that it never waits. A change is a function: it is
applied there at once, and to `fourfall.db` as soon as the disk allows (`folder`, `disk`).

No row is ever deleted, and each has a version. Of two rows with one key the higher ranking stands,
so databases can be merged in any order, or twice (`database`, `merge`). That one merge restores a
backup, takes in a sync tool's conflict copy, migrates an old folder and repairs (`repair`).
"""
