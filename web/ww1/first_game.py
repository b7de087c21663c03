"""The guided first game of 1914: the eastern front, and how the revolution is brought on."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.wording import join_words
from petrograd.envs.ww1.board import POWERS
from petrograd.envs.ww1.constants import Question
from petrograd.web.teaching import FirstGame, Guide, Lesson
from petrograd.web.ww1.revolution import progress

FIRST_GAME = FirstGame(
    "Lead two armies against Russia for four rounds, and bring on the revolution.",
    "eastern-front",
    ("austria", "germany", "ottoman"),
)
_LESSONS = {
    Question.PURCHASE: Lesson(
        "Buying",
        "A turn begins with buying. New units appear in your capital, and here no road leads from "
        "it to the front, so go straight on.",
    ),
    Question.ATTACKS: Lesson(
        "Choosing battles",
        "Entering enemy land forces a battle. Where the land is already contested, you choose. "
        "Tick the battles that the odds favour.",
    ),
    Question.PLACEMENT: Lesson(
        "Ending the turn", "Place what you bought, and collect your income."
    ),
}
_BATTLE = Lesson(
    "A battle",
    "A battle is one volley from each side. If both have units left, the land is contested and "
    "counts for neither.",
)


def _lesson(game: Game) -> Lesson:
    if game.state.question == Question.MOVE:
        return _moving(game)
    return _LESSONS.get(Question(game.state.question), _BATTLE)


def _moving(game: Game) -> Lesson:
    found = progress(game)
    capital, neighbours = found["capital"], found["neighbours"]
    if game.round == 1 and POWERS[game.state.power] == "austria":
        return Lesson(
            "March on Russia",
            "Pick your outlined army in Galicia, and then Ukraine. The figure by the swords is "
            "your chance of taking it in one volley. Then finish moving.",
        )
    if game.round == 1:
        return Lesson(
            "The second army",
            "Send the army in Prussia into Poland or Livonia. Each artillery lets one infantry "
            "hit on 3 in place of 2, so keep them together.",
        )
    if found["met"]:
        return Lesson(
            "Hold on",
            "The revolution comes if all this still holds as Russia's turn ends. Guard the "
            f"neighbours of {capital}, and do not take {capital} itself.",
        )
    if neighbours["count"] >= neighbours["needed"]:
        return Lesson(
            "One thing more",
            f"Take or contest one more Russian territory, and leave {capital} to the Russians.",
        )
    left = join_words([name for name, is_held in neighbours["places"].items() if not is_held])
    return Lesson(
        "Bring on the revolution",
        f"You hold {neighbours['count']} of the {neighbours['needed']} neighbours of {capital} "
        f"that you need. Choose among {left}. Taking {capital} would prevent the revolution.",
    )


def _tasks(game: Game, log: list[LogLine]) -> dict[str, bool]:
    found = progress(game)
    capital, neighbours, others = found["capital"], found["neighbours"], found["others"]
    own = {line.kind for line in log if line.who in FIRST_GAME.seats}
    return {
        "Move an army": "move" in own,
        "Fight a battle": "battle" in own,
        f"Hold {neighbours['needed']} neighbours of {capital}": (
            neighbours["count"] >= neighbours["needed"]
        ),
        "Enter one more Russian territory": others["count"] >= others["needed"],
        "See Russia leave the war": found["state"] == "signed",
    }


GUIDE = Guide(_lesson, _tasks)
