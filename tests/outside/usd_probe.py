"""Evaluates a USD file with OpenUSD.

usd_probe.py FILE REQUESTS, where REQUESTS is JSON: [{"clip": index, "seconds": time}].
Prints, for each, the joints by name and the corners of every triangle, in metres with +Y up.
"""
import json
import sys

from pxr import Gf, Usd, UsdGeom, UsdShade, UsdSkel


def model_from_stage(stage):
    matrix = Gf.Matrix4d().SetScale(UsdGeom.GetStageMetersPerUnit(stage))
    if UsdGeom.GetStageUpAxis(stage) == "Z":
        matrix *= Gf.Matrix4d().SetRotate(Gf.Rotation((1, 0, 0), -90))
    return matrix


def morphed_points(prim, skinning, skeleton, time):
    points = UsdGeom.Mesh(prim).GetPointsAttr().Get()
    if skinning.HasBlendShapes():
        shapes = UsdSkel.BlendShapeQuery(UsdSkel.BindingAPI(prim))
        animation = skeleton.GetAnimQuery()
        by_token = dict(zip(animation.GetBlendShapeOrder(), animation.ComputeBlendShapeWeights(time)))
        weights = shapes.ComputeSubShapeWeights([by_token[token] for token in skinning.GetBlendShapeOrder()])
        indices, offsets = shapes.ComputeBlendShapePointIndices(), shapes.ComputeSubShapePointOffsets()
        assert shapes.ComputeDeformedPoints(*weights, indices, offsets, points)
    return points


def evaluate(stage, time):
    root, to_model = stage.GetDefaultPrim(), model_from_stage(stage)
    cache, places = UsdSkel.Cache(), UsdGeom.XformCache(time)
    joints, corners = {}, []
    if root.IsA(UsdSkel.Root):
        cache.Populate(UsdSkel.Root(root), Usd.PrimDefaultPredicate)
        bones = UsdSkel.Skeleton(root.GetChild("Skeleton"))
        skeleton = cache.GetSkelQuery(bones)
        for name, matrix in zip(bones.GetJointNamesAttr().Get(), skeleton.ComputeJointWorldTransforms(places)):
            joints[name] = list((matrix * to_model).ExtractTranslation())
    for prim in filter(lambda prim: prim.IsA(UsdGeom.Mesh), stage.Traverse()):
        mesh, skinning = UsdGeom.Mesh(prim), cache.GetSkinningQuery(prim)
        if skinning:
            points = morphed_points(prim, skinning, skeleton, time)
            assert skinning.ComputeSkinnedPoints(skeleton.ComputeSkinningTransforms(time), points, time)
            matrix = places.GetLocalToWorldTransform(bones.GetPrim()) * to_model
        else:
            points, matrix = mesh.GetPointsAttr().Get(), places.GetLocalToWorldTransform(prim) * to_model
        placed = [list(matrix.Transform(point)) for point in points]
        corners += [placed[index] for index in mesh.GetFaceVertexIndicesAttr().Get()]
    return {"joints": joints, "corners": corners}


def base_color_files(stage):
    """The texture that reaches each bound material's surface, as OpenUSD resolves it."""
    files = []
    for prim in filter(lambda prim: prim.IsA(UsdGeom.Mesh) or prim.IsA(UsdGeom.Subset), stage.Traverse()):
        material = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial()[0]
        source = material and material.ComputeSurfaceSource()[0].GetInput("diffuseColor").GetConnectedSource()
        if source and source[0].GetInput("file"):
            files.append(source[0].GetInput("file").Get().resolvedPath)
    return files


def main(path, requests):
    stage = Usd.Stage.Open(path)
    root = stage.GetDefaultPrim()
    poses = []
    for request in requests:
        if root.HasVariantSets():
            name = root.GetChild("Animations").GetChildren()[request["clip"]].GetName()
            root.GetVariantSet("clip").SetVariantSelection(name)
        poses.append(evaluate(stage, request["seconds"] * stage.GetTimeCodesPerSecond()))
    print(json.dumps({"poses": poses, "textures": base_color_files(stage)}))


main(sys.argv[1], json.loads(sys.argv[2]))
