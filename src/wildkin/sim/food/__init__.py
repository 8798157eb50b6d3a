"""Food and objects, and the spawners that drop food."""
