"""What the games are played with, and its readers. Server side only."""
