"""Plans, warnings and reviews. All work on copies with fresh dice."""
