"""Games, strategies and the match. Start with game.py, then state.py."""
