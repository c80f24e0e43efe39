import os
from contextlib import contextmanager
from pathlib import Path

import anyio

from . import ToolError


@contextmanager
def lifespan():
    if path := os.environ.get("STARTS_FILE"):
        with Path(path).open("a", encoding="utf-8") as starts:
            starts.write("started\n")
    yield


def find_berth(args, ctx):
    if args["ship"] == "Ghost":
        raise ToolError("No such ship.")
    return {"berth": 4, "ship": args["ship"]}


def release_berth(args, ctx):
    return f"released {args['berth']}"


async def interview(args, ctx):
    form = {"properties": {"name": {"type": "string"}}, "required": ["name"]}
    answer = await ctx.elicit("Who are you?", form)
    if not answer:
        return answer.action
    opened = await ctx.elicit_url("Sign here.", "https://harbor.example/sign")
    motto = await ctx.sample(f"A motto for {answer.content['name']}")
    return f"{opened.action} {motto} {await ctx.roots()}"


async def unload(args, ctx):
    await ctx.log("info", "starting")
    await ctx.progress(1, 2, "half")
    await anyio.sleep(0.05)
    return "unloaded"


async def stall(args, ctx):
    await anyio.sleep(60)


async def sink(args, ctx):
    await ctx.progress(1)
    await anyio.sleep(0.1)
    os._exit(1)


def read_log(args, ctx):
    return "|".join(f"{name}={value}" for name, value in sorted(args.items()))


def read_chart(args, ctx):
    return args["path"]


def __getattr__(name):
    """Every other tool answers with its handler's name."""
    return lambda args, ctx: name
