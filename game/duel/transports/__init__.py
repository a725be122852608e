"""What carries the messages: files in a folder, or named pipes."""
