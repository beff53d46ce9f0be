// three.js's AnimationMixer on one blend, up to the skinning matrices.
import { AnimationClip, AnimationMixer, Mesh, SkinnedMesh, type Object3D } from 'three';
import { clone } from 'three/examples/jsm/utils/SkeletonUtils.js';
import { load } from '../retarget/three_peer.js';
import { bestSeconds } from '../support/measure.js';

export interface Weighted {
  clip: string;
  weight: number;
}

const characters = 100;

/** Gives the work of one frame. The meshes are taken out, so that no time goes on them. */
function makePlayer(scene: Object3D, clips: AnimationClip[], blend: Weighted[]): () => void {
  const root = clone(scene);
  const meshes = root.getObjectsByProperty('isMesh', true).filter((object) => object instanceof Mesh);
  const skeleton = meshes.find((mesh) => mesh instanceof SkinnedMesh)?.skeleton;
  for (const mesh of meshes) mesh.removeFromParent();
  const mixer = new AnimationMixer(root);
  for (const { clip, weight } of blend) {
    const found = AnimationClip.findByName(clips, clip);
    if (!found || !skeleton) throw new Error(`three.js found no skin, or no clip ${clip}`);
    mixer.clipAction(found).setEffectiveWeight(weight).play();
  }
  mixer.update(Math.random() * 10);
  return () => {
    mixer.update(1 / 60);
    root.updateMatrixWorld();
    skeleton?.update();
  };
}

export async function mixerNanoseconds(file: string, blend: Weighted[]): Promise<number> {
  const { scene, animations } = await load(file);
  for (const clip of animations) clip.optimize();
  const players = Array.from({ length: characters }, () => makePlayer(scene, animations, blend));
  const frame = (): void => {
    for (const play of players) play();
  };
  return (bestSeconds(100, frame) / characters) * 1e9;
}
