"""The declarations of resources, apps and prompts, and of their completions."""

from pathlib import PurePosixPath

from mcpgen.backends.code import (
    Block,
    Construct,
    Name,
)
from mcpgen.model.spec import App, Argument, Backing, Feature
from mcpgen.plan.contents import Contents, Handler, access_of
from mcpgen.plan.interface import (
    PromptOperation,
    ResourceOperation,
)
from mcpgen.plan.names import path_name, python_name


def declare_resource(contents: Contents, operation: ResourceOperation) -> Construct:
    resource = operation.resource
    backend: object
    if resource.backing:
        backend = contents.backing(resource.backing, operation.identifier)
    elif resource.file:
        at, path = contents.bundled(
            "_resources", resource.name, PurePosixPath(resource.file).suffix
        )
        contents.files[at] = contents.spec.folder / resource.file
        backend = Construct(
            "server.resources",
            "File",
            (path,),
            {"binary": operation.body == "bytes" or None},
        )
    elif resource.text is not None:
        text = Construct("server.resources", "Text", (Block(resource.text),))
        backend = contents.hoisted(text, f"{operation.identifier}_text")
    else:
        backend = contents.handler_of(operation, resource, "ResourceBody")
    _complete(contents, resource, resource.uri, resource.arguments)
    options = {
        **access_of(resource),
        "cache_seconds": resource.cache_seconds or None,
        "cache_scope": "public" if resource.cache_scope == "public" else None,
    }
    return Construct("server.resources", "Resource", (resource.name, backend), options)


def declare_app(contents: Contents, app: App) -> Construct:
    at, path = contents.bundled("_apps", app.name, ".html")
    contents.pages[at] = app
    return Construct(
        "server.resources",
        "Resource",
        (app.name, Construct("server.resources", "File", (path,))),
    )


def declare_prompt(contents: Contents, operation: PromptOperation) -> Construct:
    prompt = operation.prompt
    turns = [
        Construct(
            "server.prompts",
            "Turn",
            (Block(message["text" if "text" in message else "resource"]),),
            {
                "role": message.get("role"),
                "resources": Name("resources") if "resource" in message else None,
            },
        )
        for message in prompt.messages
    ]
    backend: object
    if turns:
        hoisted = [
            contents.hoisted(turn, f"{operation.identifier}_text") for turn in turns
        ]
        backend = Construct("server.prompts", "Messages", tuple(hoisted))
    else:
        backend = contents.handler_of(operation, prompt, "PromptBody")
    _complete(contents, prompt, prompt.name, prompt.arguments)
    defaults = {a.name: a.default for a in prompt.arguments if a.default is not None}
    options = {"defaults": defaults or None, **access_of(prompt)}
    return Construct("server.prompts", "Prompt", (prompt.name, backend), options)


def _complete(
    contents: Contents, feature: Feature, owner: str, arguments: tuple[Argument, ...]
) -> None:
    for argument in arguments:
        if argument.complete is None:
            continue
        place = path_name(argument.at)
        name = python_name(f"complete_{feature.name}_{argument.name}")
        backend: object
        if isinstance(argument.complete, Backing):
            backend = contents.backing(argument.complete, name)
        elif isinstance(argument.complete, tuple):
            backend = Construct(
                "server.completion", "Choices", (list(argument.complete),)
            )
        else:
            about = f'Values of {argument.name} that suit args["value"].'
            identifier = contents.function_names.take(name, place)
            backend = contents.function(
                Handler(identifier, place, about, None, "Suggestions")
            )
        options = {"scopes": list(feature.scopes) or None}
        contents.completions.append(
            Construct(
                "server.completion",
                "Completion",
                (owner, argument.name, backend),
                options,
            )
        )
