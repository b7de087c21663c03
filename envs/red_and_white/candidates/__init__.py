"""The short list of candidates that an agent chooses from, and the assessment of each."""
