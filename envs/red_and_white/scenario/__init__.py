"""From the scenario form to the rules and state records, and back."""
