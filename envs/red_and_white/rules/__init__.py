"""The rules, compiled, one subject to a file. Ids are those of docs/red-and-white/rules.md."""
