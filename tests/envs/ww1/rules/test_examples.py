"""X: the worked examples, with their dice."""

from tests.envs.ww1.positions import Table, aboard


def test_x1_a_minor_mobilizes():
    table = Table(round=1).play("move 6 infantry, 2 artillery from Budapest to Serbia")
    table.play("end turn", dice=[3, 5, 1, 3, 4, 6, 2, 4, 1, 3, 4, 6])
    assert table.at("Serbia") == "austria 4 infantry, 2 artillery; russia 1 infantry"
    assert (table.holder("Serbia"), table.money("austria")) == (None, 26 + 26)


def test_x2_air_supremacy_and_tanks():
    table = Table(
        "germany",
        {
            "Alsace": "germany 3 infantry, 2 artillery, 2 tank, 2 fighter",
            "Lorraine": "france 4 infantry, 1 artillery, 1 fighter",
        },
    )
    table.play("move 3 infantry, 2 artillery, 2 tanks, 2 fighters from Alsace to Lorraine")
    table.play("end turn", dice=[3, 5, 4, 2, 6, 1, 3, 4, 3, 2, 5, 6, 4, 5, 1, 2, 3, 5, 6])
    assert table.at("Lorraine") == (
        "germany 2 infantry, 2 artillery, 2 tank, 1 fighter; france 1 infantry, 1 artillery"
    )


def test_x3_mines_and_a_sea_battle():
    table = Table(
        "britain",
        {"SZ 9": "britain 2 cruiser, 1 battleship", "SZ 10": "germany 1 submarine, 1 cruiser"},
    )
    table.play("move 2 cruisers, 1 battleship from SZ 9 to SZ 10", "attack SZ 10", dice=[1, 4, 2])
    table.play("fight", dice=[5, 3, 6]).play("lose 1 submarine", dice=[2, 3])
    table.play("lose 1 cruiser", "break off").until("britain")
    assert table.at("SZ 10") == "germany 1 cruiser; britain 1 cruiser, 1 battleship"
    assert table["damaged"] == {"SZ 10": {"britain": 1}}
    table.play("move 1 cruiser from SZ 10 to SZ 5", "end turn")


def test_x4_an_amphibious_assault():
    table = Table(
        "britain",
        {"SZ 19": "britain 2 transport, 1 battleship", "Smyrna": "ottoman 2 infantry, 1 artillery"},
        cargo=[
            aboard("SZ 19", "britain", "britain 2 infantry"),
            aboard("SZ 19", "britain", "britain 1 infantry, 1 artillery"),
        ],
    )
    table.play("offload 3 infantry, 1 artillery from SZ 19 into Smyrna")
    table.play("end turn", dice=[4, 2, 3, 3, 6, 2, 4, 5])
    assert table.at("Smyrna") == "britain 1 infantry, 1 artillery; ottoman 1 infantry"


def russia_in_round_three(rule, **more):
    units = {
        "Poland": "russia 2 infantry; germany 5 infantry",
        "Romania": "russia 2 infantry",
        "Serbia": "austria 3 infantry; russia 1 infantry",
        "SZ 21": "russia 1 cruiser",
    }
    control = {
        "Livonia": "germany",
        "Belarus": "germany",
        "Ukraine": "austria",
        "Romania": "russia",
    }
    return Table("russia", units | more, 3, control=control, options={"revolution": rule})


def test_x5_the_printed_revolution():
    table = russia_in_round_three("printed").play("end turn")
    assert table["armistice"]
    assert (table.at("SZ 21"), table.at("Serbia"), table.holder("Serbia")) == (
        "",
        "austria 3 infantry",
        "austria",
    )
    assert (table.at("Romania"), table.holder("Romania"), table.holder("Poland")) == (
        "russia 2 infantry",
        "russia",
        None,
    )
    for land in ("Galicia", "Ukraine", "Belarus", "Livonia", "Prussia", "Silesia"):
        table.allows(f"move 4 infantry from Poland to {land}")
    table.until("austria").refuses("move 1 infantry from Serbia to Romania", "R10")
    contested = russia_in_round_three("printed", Ukraine="austria 1 infantry; russia 1 infantry")
    assert not contested.play("end turn")["armistice"]


def test_x5_the_errata_revolution():
    table = russia_in_round_three("errata").play("end turn")
    assert (table["armistice"], table["turn"]) == (False, "germany")
    table.until("russia").play("end turn", "accept armistice")
    assert (table.at("SZ 21"), table.holder("Serbia"), table.holder("Poland")) == (
        "",
        "austria",
        None,
    )
    assert (table.at("Romania"), table.holder("Romania")) == ("", None)
