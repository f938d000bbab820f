"""Table Companion. Its command line and HTTP API are public; these modules are not."""
