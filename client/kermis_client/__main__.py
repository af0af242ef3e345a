"""Where `kermis` begins."""

import gc
import os

_OBJECTS_WHILE_LOADING = 1_000_000
"""Loading leaves hardly any garbage, and looking for it would take an eighth of the time to the first paint."""


def main() -> None:
    gc.set_threshold(_OBJECTS_WHILE_LOADING)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it reads the metadata of every installed package
    from kermis_client import cli

    cli.main(prog_name="kermis")


if __name__ == "__main__":
    main()
