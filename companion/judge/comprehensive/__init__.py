"""Wizards' Comprehensive Rules, which the host adds from a download or a file."""
