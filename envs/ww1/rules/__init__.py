"""The rules, one file for each subject. Ids such as M3 are those of docs/1914/rules.md."""
