"""Each roll's line in the log gives the cause, the number needed, the modifiers and the result."""

from tests.envs.red_and_white.positions import Field, area, cav, inf


def logged(field):
    return "\n".join(field.game.log())


def test_an_activation():
    """A3 A4"""
    field = Field({"A": inf(20, quality="raw", stands=6)}, step="leaders").do("end step", 4)
    line = "A fails to activate, needing 5 or more (raw -1, casualties -1), so it neither moves"
    assert line in logged(field)


def test_a_morale_test():
    """R3 R4"""
    field = Field(
        {"A": inf(20)}, {"X": inf(25, 20, "priest")}, terrain=[area("woods", 24, 18, 28, 22)]
    )
    field.do("fire A at X", 10, 10, *[1] * 6, 10, 10, 1, 1, 9)
    assert (
        "X fails its morale test for its losses, needing 7 or less (morale 6; added to the die: "
        "casualties +1, Cheka or priest -1, cover -1), so it falls back [9]"
    ) in logged(field)


def test_a_melee_and_a_charge_that_falls_short():
    """C2 C6 C8"""

    def charged(distance):
        armies = {"A": cav(20, quality="elite")}, {"X": inf(30, quality="raw", facing=270)}
        field = Field(*armies, step="movement").do("charge X with A", *[distance] * 6)
        field.until("white", "leaders", die=4)
        return logged(field)

    assert "A falls short of X, so there is no melee" in charged(1)
    assert "A fights X: 5 against 2 (A: elite +1; X: raw -1, against cavalry -1)" in charged(6)
    assert "X is beaten by 3, and loses the difference" in charged(6)
