"""What carries the messages: files in a folder, named pipes, or the network."""
