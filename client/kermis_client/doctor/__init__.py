"""`kermis doctor`: what is wrong with this terminal, machine or network, and what to do about it."""
