"""The kinds of event in the journal. `who` is a piece unless stated; inches are in hundredths."""

KINDS = ("phase", "arrival_roll", "arrives", "repair", "activation", "morale", "move_roll", "moved",
         "changes", "boards", "attaches", "contact_roll", "fires", "saves", "special_roll", "loses",
         "eliminated", "bombards", "contact", "melee", "army_morale", "takes", "exits", "errand",
         "ends", "modifier", "falls_short", "beaten")  # fmt: skip
(
    PHASE,  # who: a side; amount: the turn
    ARRIVAL_ROLL,
    ARRIVES,
    REPAIR,  # what: whether it worked
    ACTIVATION,  # what: whether it passed; amount: the lowest die that passes
    MORALE,  # where: the cause; what: whether it passed; amount: the highest die that passes
    MOVE_ROLL,  # amount: the distance allowed
    MOVED,  # where, what: x, y; amount: the manner
    CHANGES,  # what: UNLIMBER, MOUNT or DISMOUNT
    BOARDS,  # where: the carrier
    ATTACHES,  # where: the unit
    CONTACT_ROLL,  # what: the stands that made contact; amount: those silenced
    FIRES,  # where: the target; what: whether indirectly; amount: the hits
    SAVES,  # amount: the hits cancelled
    SPECIAL_ROLL,  # amount: the choices won
    LOSES,  # what: a special stand, or NONE for base stands; amount: how many
    ELIMINATED,
    BOMBARDS,  # who: a side; where, what: x, y; amount: the total
    CONTACT,  # where: the defender
    MELEE,  # where: the defender; what, amount: the attacker's and the defender's totals
    ARMY_MORALE,  # who: a side; where: the die that breaks it; what: held; amount: its losses
    TAKES,  # who: a side; where: the objective
    EXITS,
    ERRAND,  # amount: the points
    ENDS,  # who: the winner; what: the ending
    MODIFIER,  # of the roll that follows; where: that roll's kind; what: which; amount: its value
    FALLS_SHORT,  # where: the unit that it charged
    BEATEN,  # amount: the margin
) = range(len(KINDS))

# The causes of a morale test.
TO_RALLY, TO_FIRE, FOR_LOSSES, UNDER_BOMBARDMENT, TO_WITHDRAW = range(5)

# The names of each roll's modifiers, in the order in which its rule lists their values.
MODIFIERS = {
    ACTIVATION: ("raw", "elite", "heroic leader", "after a melee", "no leader", "casualties"),
    MORALE: ("casualties", "heroic leader", "Cheka or priest", "cover", "no leader", "bombardment"),
    MELEE: ("stands lost", "raw", "elite", "suppressed", "no leader", "heroic leader", "grenades",
            "Cheka or priest", "outnumbered", "through wire", "hard cover", "against cavalry",
            "flanked or falling back", "against a tank", "machine gun", "armoured train"),
}  # fmt: skip
