"""Imports files into Blender and reports their poses.

blender --background --python blender_probe.py -- REQUESTS ANSWERS, both JSON files.
A request is {"file", "seconds"}, with a list of times in the one clip of that file.
Places are in metres with +Y up.
"""
import json
import sys

import bpy
import numpy

# The importers of Blender 3.4 were written for older versions of NumPy and Python.
numpy.bool = bool


def load(path):
    """Gives the frame on which the clip starts."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30
    if path.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
    elif path.endswith(".glb"):
        bpy.ops.import_scene.gltf(filepath=path)
    else:
        from io_anim_bvh import import_bvh
        import_bvh.open = lambda name, mode: open(name, mode.replace("U", ""))
        bpy.ops.import_anim.bvh(filepath=path, global_scale=0.01, frame_start=1, update_scene_fps=True)
        return 1
    return 0


def y_up(place):
    return [place.x, place.z, -place.y]


def pose_at(seconds, start):
    scene = bpy.context.scene
    frame = start + seconds * scene.render.fps / scene.render.fps_base
    scene.frame_set(int(frame), subframe=frame % 1)
    graph = bpy.context.evaluated_depsgraph_get()
    joints, points = {}, []
    for thing in (original.evaluated_get(graph) for original in scene.objects):
        if thing.type == "ARMATURE":
            joints.update({bone.name: y_up(thing.matrix_world @ bone.head) for bone in thing.pose.bones})
        elif thing.type == "MESH":
            points += [y_up(thing.matrix_world @ vertex.co) for vertex in thing.data.vertices]
    return {"joints": joints, "points": points}


def answer(request):
    start = load(request["file"])
    return {
        "poses": [pose_at(seconds, start) for seconds in request["seconds"]],
        "textures": sum(image.size[0] > 0 for image in bpy.data.images),
    }


def main(requests, answers):
    with open(requests) as source, open(answers, "w") as target:
        json.dump([answer(request) for request in json.load(source)], target)


main(*sys.argv[sys.argv.index("--") + 1:])
