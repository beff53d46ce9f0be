// Springs beside three-vrm's, and limb IK beside ozz-animation's where $OZZ_ROOT names an installed copy.
import fs from 'node:fs';
import path from 'node:path';
import * as threeVrm from '@pixiv/three-vrm';
import { AnimationMixer, Texture } from 'three';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { corpus, program, run, temporaryFolder } from '../support/measure.js';
import { followOzzRoot } from '../support/ozz.js';
import { report, rounded, type Figure } from '../support/report.js';

// three-vrm's own declarations of these do not resolve under Node's rules for modules.
const { VRMSpringBoneLoaderPlugin } = threeVrm as unknown as {
  VRMSpringBoneLoaderPlugin: new (parser: GLTFParser) => GLTFLoaderPlugin;
};

interface VRMSpringBoneManager {
  joints: Set<unknown>;
  update(seconds: number): void;
}

interface LimbTime {
  ns: number;
  worst_miss_mm: number;
}

/** What solvers_bench prints. */
interface Measured {
  limb: LimbTime;
  ozz_limb: LimbTime | null;
  springs: { joints: number; ns: number }[];
}

/** The clip plays between the timed calls. Of each frame, the quickest of all runs counts. */
async function timeThreeVrm(file: string): Promise<{ joints: number; ns: number }> {
  const loader = new GLTFLoader()
    .register(() => ({ name: 'no textures', loadTexture: () => Promise.resolve(new Texture()) }))
    .register((parser) => new VRMSpringBoneLoaderPlugin(parser));
  const gltf = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
  const springs = gltf.userData.vrmSpringBoneManager as VRMSpringBoneManager;
  const clip = gltf.animations[gltf.animations.length - 1];
  const mixer = new AnimationMixer(gltf.scene);
  mixer.clipAction(clip).play();
  const best = Array.from({ length: Math.round(clip.duration * 60) }, () => Infinity);
  for (let cycle = 0; cycle < 200; cycle++) {
    for (let frame = 0; frame < best.length; frame++) {
      mixer.update(1 / 60);
      const start = performance.now();
      springs.update(1 / 60);
      best[frame] = Math.min(best[frame], performance.now() - start);
    }
  }
  return { joints: springs.joints.size, ns: (best.reduce((sum, ms) => sum + ms) / best.length) * 1e6 };
}

followOzzRoot('solvers_bench');
const folder = temporaryFolder();
const files = ['vrm/godette', 'vrm/the_worm', '100avatars/cutemoth'].map((name) => {
  const file = path.join(folder, `${path.basename(name)}.vrm`);
  run(program('sinew'), ['retarget', corpus(`characters/${name}.vrm`), 'builtin:run', '-o', file]);
  return file;
});
const { limb, ozz_limb: ozz, springs } = JSON.parse(run(program('solvers_bench'), files)) as Measured;

const figures: Figure[] = [];
for (const [i, own] of springs.entries()) {
  const peer = await timeThreeVrm(files[i]);
  if (peer.joints !== own.joints) throw new Error(`three-vrm swings ${String(peer.joints)} joints, and Sinew ${String(own.joints)}`);
  figures.push({
    name: `Springs of ${path.basename(files[i])}`,
    value: peer.ns / own.ns,
    unit: 'times three-vrm',
    atLeast: 20,
    detail: `${String(own.joints)} joints: ${rounded(own.ns)} ns a frame against ${rounded(peer.ns)}`,
  });
}
const describe = ({ ns, worst_miss_mm: miss }: LimbTime): string => `${rounded(ns)} ns, missing by up to ${rounded(miss)} mm`;
figures.push(
  ozz
    ? { name: 'Limb IK', value: ozz.ns / limb.ns, unit: 'times ozz', atLeast: 1, detail: `${describe(limb)}; ozz ${describe(ozz)}` }
    : { name: 'Limb IK', value: limb.ns, unit: 'ns', detail: 'set OZZ_ROOT to compare it with ozz-animation' },
);
report('Solvers', figures);
