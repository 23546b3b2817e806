"""`dicecup app`: the static site that runs on one phone alone."""

from pathlib import Path
from typing import Annotated

import typer

from dicecup.cli.console import make_console, plain
from dicecup.cli.options import Language
from dicecup.words import DEFAULT_LANGUAGE, say


def app(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site; an earlier one is replaced.")],
    serve: Annotated[bool, typer.Option("--serve", help="Then serve it on localhost, to try it.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --serve; 0 takes a free one.")] = 8422,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Build the static site that plays on one phone with no server."""
    from contextlib import suppress

    from dicecup.app.site.build import build_site
    from dicecup.app.site.hosting import local_host

    console = make_console()

    def tell(step: str, **facts: object) -> None:
        console.print(plain(say(f"app.build.{step}", language, **facts)), soft_wrap=True)

    build_site(folder, tell)
    tell("done", folder=str(folder))
    if serve:
        with local_host(folder, port) as host, suppress(KeyboardInterrupt):
            tell("serving", url=f"http://localhost:{host.server_port}/")
            host.serve_forever()
