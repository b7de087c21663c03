"""1914 in the browser. Nothing here holds a rule: it asks the engine."""
