"""Many unrelated seeds from one."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A seed below 2**62, fixed by `parts`, from which they cannot be worked back."""
    digest = hashlib.sha256(" ".join(map(str, parts)).encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 2
