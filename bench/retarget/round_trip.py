"""Times Blender importing a glTF and exporting it again. Its start-up is not counted."""
import json
import sys
import time

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's importer uses an alias that NumPy has since dropped.


def round_trip(source: str, output: str) -> float:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    start = time.perf_counter()
    bpy.ops.import_scene.gltf(filepath=source)
    bpy.ops.export_scene.gltf(filepath=output)
    return time.perf_counter() - start


print("RESULT", json.dumps(round_trip(*sys.argv[sys.argv.index("--") + 1:])))
