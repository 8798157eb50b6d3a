from wildkin.core.extras import require

__all__ = ["require"]
