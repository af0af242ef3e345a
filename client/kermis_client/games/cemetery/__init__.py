"""Dark Cemetery on the screen."""
