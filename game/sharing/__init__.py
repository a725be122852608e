"""A folder that several machines share. Knows neither duel nor league.

Such folders deliver late and out of order, cache their listings and lock nothing. So each file
has one writer and is written once, and nothing relies on locks, appends, time stamps or clocks.

`directory` reads and writes the files, `envelope` shows that one has arrived whole, `poller` does
the work on a thread, and `problems` says why a folder cannot be used.
"""
