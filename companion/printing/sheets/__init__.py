"""A module a sheet. Each has `lay_out(order) -> Sheet`."""
