// three.js's SkeletonUtils.retargetClip, on the files that Sinew is timed on.
import fs from 'node:fs';
import { Bone, Skeleton, SkinnedMesh, type Object3D } from 'three';
import { GLTFLoader, type GLTF } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { retargetClip } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { bestSeconds, program, run } from '../support/measure.js';

export interface FitTime {
  seconds: number;
  frames: number;
  bones: number;
}

/** The model with no textures, which Node cannot decode. */
export function load(file: string): Promise<GLTF> {
  const loader = new GLTFLoader().register((parser) => {
    parser.assignTexture = () => Promise.resolve(null);
    return { name: 'no_textures' };
  });
  return loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
}

/** The node of each humanoid bone. */
async function bonesOf(file: string, model: GLTF): Promise<Map<string, Object3D>> {
  const { humanoid } = JSON.parse(run(program('sinew'), ['inspect', file, '--json'])) as {
    humanoid: { bones: Record<string, { node: number }> };
  };
  const bones = new Map<string, Object3D>();
  for (const [bone, { node }] of Object.entries(humanoid.bones)) {
    bones.set(bone, (await model.parser.getDependency('node', node)) as Object3D);
  }
  return bones;
}

export async function timeThree(characterFile: string, sourceFile: string): Promise<FitTime> {
  const [character, source] = [await load(characterFile), await load(sourceFile)];
  const [to, from] = [await bonesOf(characterFile, character), await bonesOf(sourceFile, source)];
  const names: Record<string, string> = {};
  for (const [bone, node] of to) {
    const driver = from.get(bone);
    if (driver) names[node.name] = driver.name;
  }
  const mesh = character.scene.getObjectByProperty('isSkinnedMesh', true);
  const clip = source.animations[0];
  if (!(mesh instanceof SkinnedMesh) || !clip) throw new Error('A skinned character and a clip are needed');
  const sourceBones: Bone[] = [];
  source.scene.traverse((node) => sourceBones.push(node as Bone));
  const actor = Object.assign(source.scene, { skeleton: new Skeleton(sourceBones.slice(1)) });

  let fitted = clip;
  const seconds = bestSeconds(4, () => {
    fitted = retargetClip(mesh, actor, clip, { names, hip: from.get('hips')?.name ?? '', fps: 30 });
  });
  const turns = fitted.tracks.filter((track) => track.name.endsWith('.quaternion'));
  return { seconds, frames: turns[0]?.times.length ?? 0, bones: turns.length };
}
