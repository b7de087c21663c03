"""The designer's report: one HTML file, with its data beside it as CSV and JSON."""

from petrograd.evaluation.report.behaviour_sections import conduct_sections
from petrograd.evaluation.report.output import claim_folder, drafting, kept_inputs, write_report
from petrograd.evaluation.report.parts import (
    Curves,
    Effects,
    FightMap,
    Grid,
    Part,
    Replays,
    Report,
    Section,
    Series,
    Table,
)
from petrograd.evaluation.report.typical_games import typical_games

__all__ = [
    "Curves",
    "Effects",
    "FightMap",
    "Grid",
    "Part",
    "Replays",
    "Report",
    "Section",
    "Series",
    "Table",
    "claim_folder",
    "conduct_sections",
    "drafting",
    "kept_inputs",
    "typical_games",
    "write_report",
]
