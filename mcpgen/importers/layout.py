"""Which file `--split` puts each entry of a spec in."""

import glob
from pathlib import Path

from mcpgen.importers.yaml_writer import SECTIONS, spec_text
from mcpgen.model.schemas import JsonObject
from mcpgen.spec.format import INCLUDED_SECTIONS

_WITHOUT_TOOLSET = "other"


def split_pattern(spec: Path) -> str:
    """Below a folder named after the spec, so that several can share a parent."""
    return f"{glob.escape(_folder_of(spec))}/*.yaml"


def split_name(spec: Path, section: str, entry: object) -> str:
    """The file in which `--split` puts an entry, relative to the spec's folder."""
    stem = section
    if section == "tools" and isinstance(entry, dict):
        stem = next(iter(entry.get("toolsets", ())), _WITHOUT_TOOLSET)
    return f"{_folder_of(spec)}/{stem}.yaml"


def split_texts(spec: Path, data: JsonObject) -> dict[str, str]:
    """A file for each toolset and one for the schemas, by name, and last the spec."""
    parts: dict[str, JsonObject] = {}
    for section in INCLUDED_SECTIONS:
        for key, entry in data.get(section, {}).items():
            part = parts.setdefault(split_name(spec, section, entry), {})
            part.setdefault(section, {})[key] = entry
    root = {key: value for key, value in data.items() if key not in SECTIONS}
    root["include"] = [split_pattern(spec)]
    root |= {"sources": data["sources"]} if "sources" in data else {}
    return {name: spec_text(each) for name, each in (parts | {spec.name: root}).items()}


def _folder_of(spec: Path) -> str:
    return spec.stem if spec.suffix else f"{spec.name}.d"
