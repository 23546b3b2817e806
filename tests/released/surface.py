"""What is public, a line each: names with their arguments, commands with their flags, and routes."""

import inspect
import re
from pathlib import Path

import typer

import dicecup
from dicecup.cli.main import build_app
from dicecup.envs import env
from tests.support.client import ask, ok

LIBRARY_PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def public_surface(server):
    return sorted({*_library(), *_commands("dicecup", typer.main.get_command(build_app())), *_routes(server)})


def _library():
    attributes = LIBRARY_PAGE.read_text("utf-8").partition("## Game")[2].partition("## Moves")[0]
    documented = re.findall(r"`(\w+)", " ".join(re.findall(r"^\| (`.*?) \|", attributes, re.M)))
    things = {f"dicecup.{name}": getattr(dicecup, name) for name in dicecup.__all__} | {"dicecup.envs.env": env}
    things |= {f"dicecup.Game.{name}": getattr(dicecup.Game, name) for name in documented}
    for name, thing in things.items():
        yield name
        if inspect.isfunction(thing) or thing in (dicecup.Cup, dicecup.Record, dicecup.Odds, dicecup.Review):
            for place, argument in enumerate(inspect.signature(thing).parameters.values()):
                where = "*" if argument.kind is argument.KEYWORD_ONLY else place
                yield f"{name}({where}: {argument.name}{'' if argument.default is argument.empty else ' = …'})"


def _commands(name, command):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for word, each in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", each)


def _routes(server):
    for path, methods in ok(ask(f"{server.url}/api/openapi.json"))["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)
