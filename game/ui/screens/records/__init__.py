"""What has been played: high scores, saved games and records."""
