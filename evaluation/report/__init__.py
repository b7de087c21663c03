"""The designer's report: one HTML file, with its data beside it as CSV and JSON."""
