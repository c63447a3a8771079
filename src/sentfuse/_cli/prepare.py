"""`sentfuse prepare`."""

from sentfuse._cli.printing import print_messages


def prepare() -> None:
    """Fetch the models and compile the decoder now, so that no later run has to."""
    from sentfuse._fusion.preparing import prepare_models

    print_messages([f"Ready. The encoder is in {prepare_models()}"])
