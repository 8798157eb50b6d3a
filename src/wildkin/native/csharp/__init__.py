"""The library's C# binding, and its layout for Unity and for Godot.

`binding.py` writes what follows from the interface. The rest of the binding is in `common`.
"""
