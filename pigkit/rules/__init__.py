"""Games, strategies and the match. This layer imports only the standard library."""
