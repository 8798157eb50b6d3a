"""Writes a template with the pictures that it names, as `wildkin new` does."""

from wildkin.scenario.pictures import png_of
from wildkin.scenario.template import picture_files, template


def write_template(scenario, path):
    path.write_text(template(scenario, path.stem), "utf-8")
    for setting, name in picture_files(scenario, path.stem).items():
        path.with_name(name).write_bytes(png_of(getattr(scenario.map, setting)))
