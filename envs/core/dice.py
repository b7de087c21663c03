"""Dice that live inside a game's state, so that a copy or a save carries them.

The generator is xoshiro128**. Its 32-bit words are held in 64-bit fields, so that no step
overflows, compiled or not.
"""

import ctypes
import hashlib
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from llvmlite import ir

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.decorators import compiled, intrinsic
from petrograd.envs.core.jit.structs import Array, Record, record

MAX_FORCED = 2048
HISTORY = 4096
LUCK_KINDS = 12
FREE, AWAITED = 0, -1  # on a tape: a die that is left to the generator, and one that stops play
_WORD = 0xFFFFFFFF
_BYTE = ir.IntType(8)

DICE = record(
    ("words", "i8", (4,)),
    ("rolled", "i8"),  # dice rolled so far; die n is kept in history[n % HISTORY]
    ("tape", "i8"),  # while n is below `tape_end`, die n is at the address `tape` + n
    ("tape_end", "i8"),
    ("luck", "f8", (LUCK_KINDS,)),  # see `note_luck`; never saved
    ("n_forced", "i4"),
    ("forced", "i1", (MAX_FORCED,)),  # a stack: the next die is forced[n_forced - 1]
    ("history", "i1", (HISTORY,)),
)


class DieAwaited(Exception):
    """Play has reached an AWAITED die. The state can be looked at, but not played on."""


@intrinsic(ir.IntType(64), lambda address: ctypes.c_int8.from_address(int(address)).value)
def _read_byte(builder: Any, address: Any) -> Any:
    return builder.sext(builder.load(builder.inttoptr(address, _BYTE.as_pointer())), address.type)


@intrinsic(ir.VoidType(), lambda address, byte: ctypes.memset(int(address), int(byte), 1))
def _write_byte(builder: Any, address: Any, byte: Any) -> None:
    builder.store(builder.trunc(byte, _BYTE), builder.inttoptr(address, _BYTE.as_pointer()))


@compiled
def _rotate(word: int, bits: int) -> int:
    return ((word << bits) & _WORD) | (word >> (32 - bits))


@compiled
def _next_word(dice: Record) -> int:
    s = dice.words
    word = (_rotate((s[1] * 5) & _WORD, 7) * 9) & _WORD
    shifted = (s[1] << 9) & _WORD
    s[2] ^= s[0]
    s[3] ^= s[1]
    s[1] ^= s[2]
    s[0] ^= s[3]
    s[2] ^= shifted
    s[3] = _rotate(s[3], 11)
    return word


@compiled
def roll(dice: Record, faces: int) -> int:
    """One die, from 1 to `faces`. A forced die above `faces` shows `faces`."""
    on_tape = dice.rolled < dice.tape_end
    die: int = _read_byte(dice.tape + dice.rolled) if on_tape else FREE
    if die == AWAITED:
        raise DieAwaited
    if die != FREE:
        die = min(die, faces)
    elif dice.n_forced > 0:
        dice.n_forced -= 1
        die = min(int(dice.forced[dice.n_forced]), faces)
    else:
        scaled = _next_word(dice) * faces
        while scaled & _WORD < (_WORD + 1) % faces:  # rejection makes every face equally likely
            scaled = _next_word(dice) * faces
        die = (scaled >> 32) + 1
    if on_tape:
        _write_byte(dice.tape + dice.rolled, die)
    dice.history[dice.rolled % HISTORY] = die
    dice.rolled += 1
    return die


@compiled
def note_luck(dice: Record, kind: int, side: int, surprise: float) -> None:
    """Add up, for the first side, how much better than their mean a side's dice have fallen.

    A learner takes this out of its rewards. That is fair only if `surprise` has a mean of 0, so
    any weight in it must be known before the roll.
    """
    dice.luck[kind] += -surprise if side else surprise


@compiled
def noise(seed: int, salt: int) -> float:
    """A number in [0, 1) fixed by its arguments: chance for a script, which has no dice."""
    word = (int(seed) ^ (int(seed) >> 32) ^ ((int(salt) & _WORD) * 0x2545F491)) & _WORD
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _WORD
    return (word ^ (word >> 15)) / (_WORD + 1)


def seed_dice(dice: Record, seed: int | None) -> None:
    """Start the generator afresh, with no forced dice. Without a seed, the system supplies one."""
    if not isinstance(seed, int | None | Integral):
        raise InputError(f"a seed is a whole number, not {seed!r}")
    key = secrets.token_bytes(16) if seed is None else f"dice {int(seed)}".encode()
    dice.words[:] = np.frombuffer(hashlib.sha256(key).digest(), "<u4", 4)
    if dice.n_forced:
        force_dice(dice, [], faces=1)


def force_dice(dice: Record, rolls: Iterable[int], faces: int) -> None:
    """Make `rolls` the next dice, in place of any forced before."""
    forced = list(rolls)
    if len(forced) > MAX_FORCED:
        raise InputError(f"at most {MAX_FORCED} dice can be forced at once, not {len(forced)}")
    for die in forced:
        if isinstance(die, bool) or not isinstance(die, Integral) or not 1 <= int(die) <= faces:
            raise InputError(f"a forced die is a whole number from 1 to {faces}, not {die!r}")
    dice.forced[:] = 0
    dice.forced[: len(forced)] = forced[::-1]
    dice.n_forced = len(forced)


@contextmanager
def taped(dice: Record, tape: Array) -> Iterator[None]:
    """Take the next dice from `tape`, an array of int8, and write there how they fall.

    Unlike `forced` and `history`, a tape has any length. A copy of the state that is made meanwhile
    must not be played afterwards.
    """
    dice.tape, dice.tape_end = tape.ctypes.data - int(dice.rolled), int(dice.rolled) + len(tape)
    try:
        yield
    finally:
        dice.tape = dice.tape_end = 0
