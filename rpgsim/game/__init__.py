"""The engine's map scene, exact to the frame."""
