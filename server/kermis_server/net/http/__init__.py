"""Plain HTTP on the game's own port."""
