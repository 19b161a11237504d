"""A client that is generated from the OpenAPI document compiles, and plays each game."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

PACKAGES = ["typescript@5.9", "openapi-typescript@7.13", "openapi-fetch@0.17"]


def test_what_a_generator_needs_of_the_document(server):
    document = server.call("GET", "/openapi.json").json()
    schemas = document["components"]["schemas"]

    def field(name, field):
        return schemas[name]["properties"][field]

    for name in ("LabelledMove", "AdvisedMove"):
        assert field(name, "action")["$ref"].endswith("/Action")
    assert field("FarkleView", "rules")["$ref"].endswith("/FarkleRules")
    assert field("SkullkingRolledEvent", "dice")["type"] == "null"
    for name, schema in schemas.items():  # a field with a default would be required
        assert not any("default" in each for each in schema.get("properties", {}).values()), name


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js")
def test_a_typed_client_plays_each_game(server, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "openapi.json").write_bytes(server.call("GET", "/openapi.json").content)
    shutil.copy(Path(__file__).with_name("typed_client.ts"), tmp_path)
    run("npm", "install", "--silent", *PACKAGES)
    run("node_modules/.bin/openapi-typescript", "openapi.json", "--output", "api.d.ts")
    run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "typed_client.ts")
    played = json.loads(run("node", "typed_client.js", server.url))
    assert played.pop("helpers") == [True, 150, True, 1, True]
    assert played == {
        game: {
            "length": length,
            "refused": ["not_due", "not_due.not_waiting"],
            "chose_in_every_way": True,
            "rolled": game != "dzialania",
        }
        for game, length in (("dzialania", 5), ("farkle", 3000), ("skullking", 3))
    }
