"""What agents are offered: candidates for each decision, and an assessment of each."""
