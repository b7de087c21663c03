"""Reading what users type, and storing games safely."""
