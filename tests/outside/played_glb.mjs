// A GLB as three.js plays it: the answer that other formats are held to.
import fs from 'node:fs';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

/** Poses `root` at a time of a clip while `read` runs. */
export function during(root, clip, seconds, read) {
  const mixer = new AnimationMixer(root);
  if (clip) Object.assign(mixer.clipAction(clip).setLoop(LoopOnce), { clampWhenFinished: true }).play();
  mixer.setTime(seconds);
  root.updateMatrixWorld(true);
  const result = read();
  mixer.stopAllAction();
  return result;
}

export const placeOf = (object) => object.getWorldPosition(new Vector3()).toArray();
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function triangleCorners(mesh) {
  const { index, attributes } = mesh.geometry;
  const place = (vertex) => mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld).toArray();
  const points = Array.from({ length: attributes.position.count }, (_, vertex) => place(vertex));
  return index ? Array.from(index.array, (vertex) => points[vertex]) : points;
}

export async function playGlb(file) {
  const loader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => null }));
  const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
  const nodes = await parser.getDependencies('node');
  const meshesOf = (node) => (node.isMesh ? [node] : node.children.filter((child) => !nodes.includes(child)));
  const meshes = nodes.flatMap(meshesOf).flatMap(meshesOf).filter((mesh) => mesh.isMesh);
  const names = parser.json.nodes.map((node, i) => node.name || `node_${i}`);
  return {
    clips: animations,
    /** `joints` has each node that alone bears its name. `corners` are those of every triangle, in node order. */
    at: (clip, seconds) =>
      during(scene, animations[clip], seconds, () => ({
        joints: new Map(
          names.flatMap((name, i) => (names.indexOf(name) === names.lastIndexOf(name) ? [[name, placeOf(nodes[i])]] : [])),
        ),
        corners: meshes.flatMap(triangleCorners),
      })),
  };
}
