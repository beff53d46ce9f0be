"""Weights each scene that rigging_bench wrote with Blender's bone heat, into <scene>.weights."""
import json
import sys
import time

import bpy
from mathutils import Vector

SHORTEST_BONE = 0.002  # Blender deletes a bone of no length.


def read_scene(path: str) -> dict[str, list[list[float]]]:
    rows: dict[str, list[list[float]]] = {"v": [], "f": [], "b": []}
    with open(path, encoding="ascii") as lines:
        for kind, *numbers in map(str.split, lines):
            rows[kind].append([float(number) for number in numbers])
    return rows


def add_object(data: bpy.types.ID) -> bpy.types.Object:
    added = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(added)
    added.select_set(True)
    bpy.context.view_layer.objects.active = added
    return added


def weigh(path: str) -> float:
    """Gives the seconds that the weighting alone took."""
    for old in list(bpy.data.objects):
        bpy.data.objects.remove(old)
    scene = read_scene(path)
    mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(scene["v"], [], [[int(corner) for corner in face] for face in scene["f"]])
    body = add_object(mesh)
    armature = add_object(bpy.data.armatures.new("armature"))
    bpy.ops.object.mode_set(mode="EDIT")
    for index, ends in enumerate(scene["b"]):
        bone = armature.data.edit_bones.new(str(index))
        bone.head, bone.tail = ends[:3], ends[3:]
        if bone.length < SHORTEST_BONE:
            bone.tail = bone.head + Vector((0, SHORTEST_BONE, 0))
    bpy.ops.object.mode_set(mode="OBJECT")

    start = time.perf_counter()
    bpy.ops.object.parent_set(type="ARMATURE_AUTO")
    seconds = time.perf_counter() - start

    bones = [group.name for group in body.vertex_groups]
    with open(path + ".weights", "w", encoding="ascii") as out:
        for vertex in mesh.vertices:
            print(*(f"{bones[item.group]} {item.weight}" for item in vertex.groups), file=out)
    return seconds


print("\nRESULT", json.dumps([weigh(path) for path in sys.argv[sys.argv.index("--") + 1:]]))
