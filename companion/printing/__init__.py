"""The print kit. Importing this is cheap: ReportLab comes with `companion.printing.press`."""

from companion.printing.fit import board_fit
from companion.printing.order import Order, SavedRuling, new_order, rules_for
from companion.printing.templates import PAPERS, SHEETS, SIZES, THEMES, paper_for
from companion.printing.workshop import Workshop, WorkshopBusyError

__all__ = [
    "PAPERS",
    "SHEETS",
    "SIZES",
    "THEMES",
    "Order",
    "SavedRuling",
    "Workshop",
    "WorkshopBusyError",
    "board_fit",
    "new_order",
    "paper_for",
    "rules_for",
]
