"""The Compose commands in the docs, as far as they can be tried without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(not shutil.which("docker-compose"), reason="needs docker-compose")


def service_with(env_file):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KERMIS_")}
    command = ["docker-compose", "--env-file", env_file, "config", "--format", "json"]
    described = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
    return json.loads(described.stdout)["services"]["kermis"]


def documented_env_file(page, folder):
    [text] = re.findall(r"```ini\n(COMPOSE_FILE=.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    (folder / ".env").write_text(f"COMPOSE_PATH_SEPARATOR=:\n{text}")
    return folder / ".env"


def test_a_container_on_the_lan_is_announced(tmp_path):
    service = service_with(documented_env_file("server.md", tmp_path))
    assert (service["network_mode"], service["environment"]["KERMIS_DISCOVERY"]) == ("host", "1")


def test_a_container_on_the_lan_gets_its_board_too(tmp_path):
    service = service_with(documented_env_file("board.md", tmp_path))
    [device] = service["devices"]
    assert (device["source"], device["target"]) == ("/dev/ttyACM0", service["environment"]["KERMIS_BOARD"])
    assert (service["network_mode"], service["group_add"]) == ("host", ["20"])
