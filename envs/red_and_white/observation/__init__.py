"""What a policy sees. All of it is relative to the acting piece, and none is tied to one table.

Directions are measured from the line to the piece's main goal: *ahead* along it, and *left* across.
"""
