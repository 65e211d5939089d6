"""The bundled exercises: a folder for each topic, a `.py` and a `.md.j2` for each exercise."""
