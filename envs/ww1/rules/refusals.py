"""Why an order is illegal. Compiled rules return these codes; 0 means legal."""

REASONS: list[tuple[str | None, str]] = [(None, "")]


def _because(rule: str | None, reason: str) -> int:
    REASONS.append((rule, reason))
    return len(REASONS) - 1


LEGAL = 0

WRONG_TIME = _because("G3", "that order does not belong at this point of the turn")
SERBIA_FIRST = _because("G7", "Austria-Hungary must send infantry into Serbia in its first turn")
SERBIA_OUT_OF_REACH = _because("M13", "it leaves no infantry able to enter Serbia, as G7 demands")
NO_SUCH_UNITS = _because("G8", "the power does not have those units there")

BID_TOO_SMALL = _because("H1", "the bid does not cover it")
BID_POWER = _because("H1", "a bid buys units only for its side's powers that are at war")
BID_PLACE = _because("H1", "a bid's units must join units of their power, on land or at sea")
TOO_DEAR = _because("P1", "the treasury does not cover it")
NO_CAPITAL = _because("P2", "a power whose capital is captured cannot buy")
NO_BASE = _because("P5", "the power has no naval base at which to place ships")
NOT_YET_ON_SALE = _because("E8", "some of those units cannot be bought yet")
NOT_FOR_SALE = _because("H23", "some of those units are not on sale to this power")
TOO_MANY_SHIPS = _because("H2", "the board cannot hold more ships")
TOO_MANY_FLIGHTS = _because("H2", "no more flights can be made this turn")
NOT_GERMANY = _because("E6", "only Germany declares it, once, at the start of one of its turns")

ALREADY_MOVED = _because("M1", "each unit moves only once")
TOO_FAR = _because("M2", "land units move only to an adjacent territory")
LONG_MARCH = _because("V6", "a longer move must stay in its side's land, within the units' move")
LONG_ATTACK = _because("V5", "entering a hostile territory takes a land unit's whole move")
PINNED = _because(
    "M3",
    "from a contested territory, land units may go only where their power had control or units "
    "at the start of the turn",
)
PINNED_AT_SEA = _because(
    "M4",
    "units from a contested territory may land only where their power had control or units at "
    "the start of the turn",
)
OUT_OF_RANGE = _because("M7", "that is out of the fighters' range")
NO_OVERFLIGHT = _because("M10", "fighters cannot cross neutral territory")
NO_FLIGHT_OVER_RUSSIA = _because("R17", "the Central Powers may not fly over Russia's land")
NO_ALLIED_FLIGHT = _because("R38", "no fighter may cross Russia's land after the armistice")
NO_AIRFIELD = _because("M7", "fighters must end their move with land units of their own power")
NO_INFANTRY = _because("U11", "an infantry must stay with a power's other units in a territory")
IMPASSABLE = _because("T7", "no unit enters an impassable area")
STILL_NEUTRAL = _because("E4", "while neutral, a power neither attacks nor goes abroad")
NEUTRAL_STAYS_HOME = _because("E3", "while neutral, a power enters no ally's territory")
NEUTRAL_CLOSED = _because("E4", "a neutral power's land is closed to its future allies")
NEUTRAL_NO_CARGO = _because("E3", "while neutral, a power neither ships nor carries units")

RUSSIA_CLOSED = _because(
    "R10", "after the armistice the Central Powers may not enter Russia's land"
)
RUSSIA_AT_PEACE = _because("R9", "Russian units cannot be attacked after the armistice")
ALLIES_BARRED = _because("R36", "the Allies may not enter Russian or shared territory")
NO_FIGHTING = _because("R38", "the armistice ended all fighting there")
KEEP_INFANTRY = _because("R37", "the Central Powers must keep an infantry in a shared territory")
INFANTRY_RELIED_ON = _because("M13", "an earlier move under R12 relied on that infantry staying")

NO_ROUTE = _because("S1", "that is beyond the ship's move")
SHIPS_STAY_AT_SEA = _because("S1", "ships move only from sea zone to sea zone")
BLOCKED = _because("S2", "a surface ship must stop on entering a hostile sea zone")
MINE_STOP = _because("V3", "a ship must stop on entering a zone with enemy mines")
CANAL_CLOSED = _because("S17", "the canal is open only to the side that held its territory")
NO_ROOM = _because("S5", "the transports have no room for those units")
NO_TRANSPORT = _because("S5", "there is no transport in that sea zone")
NOT_FRIENDLY = _because("S10", "only a friendly power's transport carries the units")
NOT_ON_COAST = _because("S6", "a transport loads only from a territory next to its sea zone")
LOAD_IN_BATTLE = _because("S6", "a transport cannot load in a hostile sea zone")
HAS_OFFLOADED = _because("S8", "a transport that has offloaded neither moves nor loads that turn")
ONE_BEACH = _because("S8", "a transport offloads into one adjacent territory a turn")
RIDE_FIRST = _because("S11", "units leave an ally's transport only in a later turn")
NO_ESCORT = _because("A2", "a landing from a hostile sea zone needs a warship there to clear it")

NO_LAND_BATTLE = _because("C2", "the power has no units there to attack with, or no enemy there")
NO_SEA_BATTLE = _because("B1", "a sea battle needs a warship of the power, and enemy ships")
NAME_THE_NEUTRAL = _because(
    "E5", "a neutral power's ships are attacked only if named as the target"
)
NO_SUCH_TARGET = _because("C4", "that power is not among the enemies there")
DECLARED_TOO_LATE = _because("C3", "all attacks are declared before the first battle is fought")
NOT_DECLARED = _because("C3", "no battle is waiting to be fought there")
NOT_NEXT = _because("C3", "sea battles come first, then amphibious assaults, then other battles")
NO_BOMBARDMENT = _because("A4", "only a battleship in the zone of an amphibious assault bombards")
BATTLE_AT_SEA = _because("A4", "battleships that fight a sea battle do not bombard that turn")
REINFORCEMENT = _because("A9", "a landing in a contested territory gets no bombardment")
TOO_MANY_GUNS = _because("A11", "no more battleships bombard than land units offload from the zone")
TOO_MANY_LOSSES = _because("C11", "that is more casualties than there are hits to take")
NOT_IN_BATTLE = _because("C11", "those units are not in the battle")
LAST_INFANTRY = _because("C12", "a power's last infantry dies only after its other units there")
ONLY_FIGHTERS = _because("C6", "hits in an air battle remove only fighters")
ONLY_LANDERS = _because("A7", "the artillery strike hits only units that came from the sea")
NO_SUCH_SHIP = _because("B3", "no such ship is in the battle")
TOO_MANY_HITS = _because("B3", "that takes more hits than there are to assign")
ONLY_BATTLESHIPS = _because("U9", "only an undamaged battleship can be damaged")
WARSHIPS_FIRST = _because("B6", "transports take hits only when no warship is left to")
CANNOT_DIVE = _because("B11", "only submarines that are in the battle and not hit can submerge")

NOT_A_DEFENDER = _because("N6", "the new units go to a power of the other side that is at war")
NEUTRAL_NOT_NAMED = _because("N7", "a power cannot be named while it is neutral")
NOT_A_TAKER = _because("K5", "the territory goes to a power of that side with units in it")
NO_EXCHANGE = _because("D8", "exchange one of the power's units in that territory")
NOT_BOUGHT = _because("P1", "those units have not been bought")
NOT_A_BUILD_SITE = _because("D1", "land units are placed only at the power's build sites")
BUILD_SITE_CAPTURED = _because("D4", "nothing is placed in a territory that another power controls")
BUILD_SITE_FULL = _because("D2", "that is more than the territory's limit for a turn")
NOT_A_BASE = _because("D5", "ships are placed at one of the power's own naval bases")
ARMISTICE_OFFERED = _because("R30", "the armistice must first be accepted or declined")
NO_OFFER = _because("R30", "no armistice is on offer")
