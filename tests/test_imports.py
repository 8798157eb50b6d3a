"""The layers in pyproject.toml order the packages. This holds for the modules within them too."""

from graphlib import TopologicalSorter

import grimp

# The schema holds commands and calls its checks, and those need the schema's and engine's types.
# An engine holds features, whose hooks are typed as taking an engine.
MAY_CLOSE_A_CIRCLE = {
    "wildkin.scenario.schema",
    "wildkin.scenario.commands",
    "wildkin.engine.feature",
}


def test_no_modules_import_each_other_even_lazily_or_for_types():
    graph = grimp.build_graph("wildkin", cache_dir=None)
    modules = graph.modules - MAY_CLOSE_A_CIRCLE
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    assert len(imports) > 100
    TopologicalSorter(imports).prepare()  # which raises an error that lists a circle
