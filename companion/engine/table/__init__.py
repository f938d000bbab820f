"""The part of every format: seats, life, counters, turns, dice and the winner."""
