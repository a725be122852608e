"""Checks that need more than the tests have: another system, a real window, sanitizers."""
