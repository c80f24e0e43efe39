"""The command line of a generated server."""

import argparse
import logging
from collections.abc import Callable

import anyio

from .server import Server
from .stdio import serve_stdio


def main(create_server: Callable[[], Server], *, package: str, port: int) -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {package}")
    parser.add_argument(
        "--http", action="store_true", help="serve HTTP instead of stdio"
    )
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=port, help="default: %(default)s")
    options = parser.parse_args()
    logging.basicConfig(format="%(levelname)s: %(message)s")
    if not options.http:
        anyio.run(serve_stdio, create_server)
        return
    import uvicorn

    uvicorn.run(
        f"{package}.server:app", host=options.host, port=options.port, access_log=False
    )
