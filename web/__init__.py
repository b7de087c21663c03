"""Playing a game: the server, its page, and the terminal mode. Nothing here is public."""

__all__: list[str] = []
