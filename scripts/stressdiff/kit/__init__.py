"""What a bundled problem is written with. Nothing here imports the engine."""
