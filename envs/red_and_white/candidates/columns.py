"""The assessment of a candidate: the figures that scripts weigh and that policies observe.

*Worth* is measured in whole infantry units. A *gain* is path distance gained, in mean moves. A
figure that does not apply to a candidate is 0.
"""

from enum import IntEnum, auto


class Column(IntEnum):
    # Fire.
    DEALT = 0  # the mean worth destroyed, now or by attacking fire after this move
    FINISHES = auto()  # roughly, the army loss (Y2) that it adds
    SHAKES = auto()  # the chance to shake the target, times its firepower
    SILENCES = auto()  # the firepower that it destroys
    STOPS = auto()  # DEALT, if the target is charging
    DISLODGES = auto()  # DEALT, if the target is near an objective
    DEFERS = auto()  # the worth that a vehicle which holds its fire could destroy in step 5
    # Progress. Holding fire in step 2 shows the progress that it leaves possible.
    ADVANCE = auto()  # the gain towards the objective to take
    PRESS = auto()  # ADVANCE, if the side is not ahead on points
    RUSH = auto()  # PRESS, times the share of the time left that taking it needs
    HAUL = auto()  # the gain towards that objective of MGs, mortars and guns
    POST = auto()  # the gain towards the objective to hold, times its need
    ERRAND = auto()  # the gain towards a ship, an exit, a repair or an errand
    CLOSE = auto()  # the gain towards the nearest enemy
    # The place where the unit is expected to end.
    THREAT = auto()  # the mean worth lost if every enemy that can fires at it
    ALONE = auto()  # the part of THREAT from enemies that have no nearer target
    FRAIL = auto()  # THREAT, times its own casualty share
    CHARGE_RISK = auto()  # the strength of the enemies that could charge it
    FIELD = auto()  # its best shot from there, once all its weapons are ready
    READY_FIELD = auto()  # its best shot from there in the enemy's next step 4
    COVER = auto()  # 0.5 soft, 1 hard, times how near the enemy is
    TAKES = auto()  # the share of the points at stake that it takes
    GUARDS = auto()  # the share that it alone guards, times the menace to it
    LED = auto()  # a leader is within 12"
    SUPPORT = auto()  # the friendly strength within 8"
    SHELLED = auto()  # the path touches a bombarded area
    # Readiness and transport.
    STILL = auto()  # it stays where it is
    SETS_UP = auto()  # FIELD, if it sets up or unlimbers weapons
    PACKS = auto()  # it packs up weapons that were ready
    MOUNTS = auto()  # +1 to mount or -1 to dismount, times the distance still to go
    RIDES = auto()  # +1 if it ends aboard a carrier that is taking it somewhere, else -1 if aboard
    # Melee, from the acting unit's side. Holding fire in step 2 shows the best charge.
    CHANCE = auto()  # that the move arrives, the charge reaches, or the guns come down
    MELEE_ODDS = auto()  # the chance of winning a melee less that of losing one
    MELEE_GAIN = auto()  # the mean worth destroyed in it less that lost
    CLEARS = auto()  # the chance of winning, if the defender is near an objective
    FLEES = auto()  # it falls back by choice
    # Leaders.
    HEROIC = auto()  # the strength of the unit that it ends attached to
    STEADIES = auto()  # that unit's need: it is pinned, falling back or weak
    FRONT = auto()  # how near that unit is to the enemy
    LEADS = auto()  # the units that it alone would lead, in quarters
    # Bombardment, each times the chance that it comes down.
    HINDERS = auto()  # the strength of the enemies in the area that could still move
    SMOTHERS = auto()  # the firepower of the enemies in the area
    FORGOES = auto()  # the worth that the guns could destroy by firing instead
    DELAYS = auto()  # the worth of those in HINDERS with somewhere to go, times the share held up


N_FIGURES = len(Column)
