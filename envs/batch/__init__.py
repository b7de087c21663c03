"""Many games in one array, played by one compiled loop. Every adapter and match runs on this."""
