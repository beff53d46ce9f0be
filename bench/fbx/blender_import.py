"""Times Blender's FBX importer on each file given after "--". Starting Blender is not counted."""
import json
import sys
import time

import bpy


def import_seconds(path: str) -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    start = time.perf_counter()
    bpy.ops.import_scene.fbx(filepath=path)
    return time.perf_counter() - start


paths = sys.argv[sys.argv.index("--") + 1:]
print("RESULT", json.dumps([min(import_seconds(path) for _ in range(2)) for path in paths]))
