"""The designer's report: one HTML file, with its data beside it as CSV and JSON."""

from petrograd.evaluation.report.conduct import conduct_sections
from petrograd.evaluation.report.folder import claim_folder, drafting, kept_inputs, write_report
from petrograd.evaluation.report.games import typical_games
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
