"""The cup: a tournament for one evening, at one screen."""
