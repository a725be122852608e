"""The terminal front end: plain lines in and out, which suit pipes and screen readers."""
