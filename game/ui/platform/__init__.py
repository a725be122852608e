"""The operating system's side: the window, input devices and sound."""
