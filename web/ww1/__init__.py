"""1914 in the browser."""
