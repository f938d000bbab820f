"""The card index, the readers of card lists, and the check of a Tower library."""

from companion.cards.index import CardIndex, index_status, open_index
from companion.cards.updating import update_index

__all__ = ["CardIndex", "index_status", "open_index", "update_index"]
