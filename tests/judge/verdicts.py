"""Short ways to say what a verdict holds."""


def offered(verdict):
    return [answer.rule for answer in verdict.answers]


def ruled(verdict):
    """The rule that is shown as the ruling, if one is."""
    return verdict.answers[0].rule if verdict.confident else None
