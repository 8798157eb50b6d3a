"""The native library: the engine's kernels and a little C, for games that carry no Python.

- interface.py declares what a host sees, and header.py writes `wildkin.h` from that.
- bake.py writes a world as a file of the tables that members.py lists.
- kernels.py lists what is compiled, glue.py describes the engine to the C in c/, and build.py
  compiles and links them.
"""
