// A .tpanim renamed .vrma plays in three-vrm as it does in Sinew.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { VRMAnimationLoaderPlugin, createVRMAnimationClip } from '@pixiv/three-vrm-animation';
import { Euler, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { packGlb } from './gltf.mjs';
import { distance, during, placeOf, playGlb } from './played_glb.mjs';
import { sinew, temporaryFolder } from './support.mjs';

const folder = temporaryFolder();
const TOLERANCE_M = 0.001;
const TIMES = Array.from({ length: 31 }, (_, frame) => frame / 30);

/** [name, parent, offset in the T-pose]. Both figures have these, as three-vrm and Sinew scale travel differently. */
const BONES = [
  ['hips', null, [0, 0.95, 0]],
  ['spine', 'hips', [0, 0.1, 0]],
  ['chest', 'spine', [0, 0.15, 0]],
  ['neck', 'chest', [0, 0.25, 0]],
  ['head', 'neck', [0, 0.1, 0]],
  ...Object.entries({ left: 1, right: -1 }).flatMap(([side, x]) => [
    [`${side}UpperLeg`, 'hips', [0.1 * x, -0.05, 0]],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0, -0.42, 0]],
    [`${side}Foot`, `${side}LowerLeg`, [0, -0.4, 0]],
    [`${side}Toes`, `${side}Foot`, [0, -0.06, 0.12]],
    [`${side}Shoulder`, 'chest', [0.04 * x, 0.2, 0]],
    [`${side}UpperArm`, `${side}Shoulder`, [0.14 * x, 0, 0]],
    [`${side}LowerArm`, `${side}UpperArm`, [0.28 * x, 0, 0]],
    [`${side}Hand`, `${side}LowerArm`, [0.25 * x, 0, 0]],
    [`${side}MiddleProximal`, `${side}Hand`, [0.09 * x, 0, 0]],
    [`${side}MiddleIntermediate`, `${side}MiddleProximal`, [0.04 * x, 0, 0]],
  ]),
];

const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z));
const parentOf = (bone) => BONES.findIndex(([name]) => name === BONES[bone][1]);

/** `axesOf(bone)` turns a bone's own axes without moving anything. `bendOf(name)` poses it. */
function skeleton(axesOf, bendOf) {
  const nodes = BONES.map(([name, parent, offset], bone) => {
    const fromBody = parent ? axesOf(parentOf(bone)).invert() : new Quaternion();
    const children = BONES.map((_, child) => child).filter((child) => parentOf(child) === bone);
    return {
      name,
      translation: new Vector3(...offset).applyQuaternion(fromBody).toArray(),
      rotation: fromBody.multiply(bendOf(name)).multiply(axesOf(bone)).toArray(),
      ...(children.length > 0 && { children }),
    };
  });
  return { asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [0] }], nodes };
}

function tPosedVrm() {
  const none = () => new Quaternion();
  const meta = { name: 'T', authors: ['Sinew'], licenseUrl: 'https://vrm.dev/licenses/1.0/' };
  const humanBones = Object.fromEntries(BONES.map(([name], node) => [name, { node }]));
  const extensions = { VRMC_vrm: { specVersion: '1.0', meta, humanoid: { humanBones } } };
  return packGlb({ ...skeleton(none, none), extensionsUsed: ['VRMC_vrm'], extensions }, []);
}

function aPosedSource() {
  const drop = { leftUpperArm: -Math.PI / 4, rightUpperArm: Math.PI / 4 };
  const json = skeleton(
    (bone) => turn(bone, bone * 2, bone * 3),
    (name) => turn(0, 0, drop[name] ?? 0),
  );
  const sway = (node, time) => turn(...[1, 2, 3].map((axis) => 0.35 * Math.sin(4 * time + node * axis)));
  const tracks = json.nodes.map(({ rotation }, node) => ({
    target: { node, path: 'rotation' },
    keys: TIMES.map((time) => new Quaternion(...rotation).multiply(sway(node, time)).toArray()),
  }));
  tracks.push({ target: { node: 0, path: 'translation' }, keys: TIMES.map((time) => [0.2 * time, 0.93, time]) });
  const channels = tracks.map(({ target }, sampler) => ({ sampler, target }));
  const samplers = tracks.map((_, track) => ({ input: 0, output: track + 1 }));
  const accessors = [TIMES.map((time) => [time]), ...tracks.map(({ keys }) => keys)];
  return packGlb({ ...json, animations: [{ name: 'sway', channels, samplers }] }, accessors);
}

async function load(file, Plugin) {
  const loader = new GLTFLoader().register((parser) => new Plugin(parser));
  return (await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '')).userData;
}

test('three-vrm, Sinew and the A-posed source agree on every joint', async () => {
  const [source, avatar, tpanim, vrma, fitted] = ['a.glb', 't.vrm', 'a.tpanim', 'a.vrma', 'fitted.vrm'].map((name) =>
    path.join(folder, name),
  );
  fs.writeFileSync(source, aPosedSource());
  fs.writeFileSync(avatar, tPosedVrm());
  sinew('convert', source, '-o', tpanim);
  sinew('retarget', avatar, tpanim, '--fit', 'plain', '-o', fitted);
  fs.renameSync(tpanim, vrma);

  const { vrm } = await load(avatar, VRMLoaderPlugin);
  const clip = createVRMAnimationClip((await load(vrma, VRMAnimationLoaderPlugin)).vrmAnimations[0], vrm);
  const others = { Sinew: await playGlb(fitted), source: await playGlb(source) };
  for (const time of TIMES) {
    const places = during(vrm.scene, clip, time, () => {
      vrm.humanoid.update();
      return BONES.map(([name]) => placeOf(vrm.humanoid.getRawBoneNode(name)));
    });
    for (const [who, played] of Object.entries(others)) {
      const { joints } = played.at(0, time);
      BONES.forEach(([name], bone) => {
        const apart = distance(places[bone], joints.get(name));
        assert.ok(apart < TOLERANCE_M, `${name} at ${time} s is ${apart} m from where ${who} has it`);
      });
    }
  }
});
