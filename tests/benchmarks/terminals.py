"""The client in a real pty."""


def trials(seconds):
    return {}
