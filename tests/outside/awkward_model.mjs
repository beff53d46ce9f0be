// A small glTF with what tends to go wrong in an export: an armature scaled to 0.01 and turned, that
// travels far; names that no other format allows; a child listed before its parent; two skins bound
// in different poses; weights that do not sum to 1; a rigid part; a morph; stepped and scaled joints.
import fs from 'node:fs';
import { Matrix4, Quaternion, Vector3 } from 'three';

const WHITE_PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGP4DwQACfsD/fteaysAAAAASUVORK5CYII=';
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const turn = (x, y, z, angle) => new Quaternion().setFromAxisAngle(new Vector3(x, y, z).normalize(), angle).toArray();

export function writeAwkwardModel(file) {
  const json = { asset: { version: '2.0' }, accessors: [], bufferViews: [], buffers: [] };
  const accessor = (type, values, Kind = Float32Array) => {
    const bytes = Buffer.from(new Kind(values.flat()).buffer);
    const buffer = json.buffers.push({ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }) - 1;
    const bufferView = json.bufferViews.push({ buffer, byteLength: bytes.length }) - 1;
    const bound = (pick) => Array.from({ length: WIDTHS[type] }, (_, i) => pick(...values.map((value) => value[i] ?? value)));
    const componentType = Kind === Float32Array ? 5126 : 5123;
    return json.accessors.push({ bufferView, type, count: values.length, componentType, min: bound(Math.min), max: bound(Math.max) }) - 1;
  };
  const triangle = (size) => ({
    POSITION: accessor('VEC3', [[0, 0, 0], [size, 0, 0], [0, size, size]]),
    TEXCOORD_0: accessor('VEC2', [[0, 0], [1, 0], [0, 1]]),
  });
  const skinned = (material) => ({
    material,
    attributes: {
      ...triangle(1 + material),
      JOINTS_0: accessor('VEC4', [[0, 1, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0]], Uint16Array),
      WEIGHTS_0: accessor('VEC4', [[0.25, 0.25, 0, 0], [1, 0, 0, 0], [0.25, 0.75, 0, 0]]),
    },
    targets: [{ POSITION: accessor('VEC3', [[0, 0, 0], [0, 0.5, 0], [0, 0, 0]]) }],
  });
  const skin = (bend) => ({
    joints: [2, 0],
    inverseBindMatrices: accessor('MAT4', [0, bend].map((angle) => new Matrix4().makeRotationZ(angle).scale(new Vector3(100, 100, 100)).toArray())),
  });
  const animation = (name, ...tracks) => ({
    name,
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
    samplers: tracks.map(([, , type, values, interpolation]) => ({ input: accessor('SCALAR', [0, 0.5, 1]), output: accessor(type, values), interpolation })),
  });
  const texture = { index: 0, extensions: { KHR_texture_transform: { offset: [0.25, 0], scale: [2, 2] } } };
  Object.assign(json, {
    extensionsUsed: ['KHR_texture_transform'],
    scenes: [{ nodes: [1, 4, 5] }],
    nodes: [
      { name: '2 "arm".L', translation: [30, 10, 0], rotation: turn(1, 1, 0, 1), children: [3] },
      { name: 'Armature', scale: [0.01, 0.01, 0.01], rotation: turn(1, 0, 0, Math.PI / 2), children: [2] },
      { name: 'mixamorig:Hüfte', translation: [0, 0, -90], children: [0] },
      { name: 'Skeleton', mesh: 1, translation: [20, 0, 0], scale: [1, 2, 1] },
      { name: 'Body', mesh: 0, skin: 0 },
      { name: 'Body', mesh: 2, skin: 1 },
    ],
    meshes: [
      { primitives: [skinned(0), skinned(1)], weights: [0.5] },
      { primitives: [{ attributes: triangle(25) }] },
      { primitives: [skinned(1)] },
    ],
    skins: [skin(0), skin(0.7)],
    images: [{ name: '../skin @ 1.png', uri: `data:image/png;base64,${WHITE_PIXEL}` }],
    textures: [{ source: 0 }],
    materials: [
      { name: 'a b', alphaMode: 'MASK', pbrMetallicRoughness: { baseColorTexture: texture, metallicRoughnessTexture: texture } },
      { name: 'a_b', normalTexture: { index: 0 }, emissiveTexture: texture, emissiveFactor: [1, 0, 0] },
    ],
    animations: [
      animation(
        'Armature|Run 1',
        [2, 'translation', 'VEC3', [[0, 0, -90], [0, 2500, -80], [0, 5000, -90]]],
        [0, 'rotation', 'VEC4', [turn(0, 0, 1, 0), turn(1, 0, 1, 2), turn(0, 1, 1, 3)]],
        [4, 'weights', 'SCALAR', [0, 1, 0]],
      ),
      animation(
        'Stretch',
        [0, 'translation', 'VEC3', [[30, 10, 0], [60, 0, 0], [0, 0, 40]], 'STEP'],
        [2, 'scale', 'VEC3', [[1, 1, 1], [1.3, 1.3, 1.3], [0.7, 0.7, 0.7]]],
      ),
    ],
  });
  fs.writeFileSync(file, JSON.stringify(json));
  return file;
}
