// Springs, constraints, expressions and gaze, as `sinew bake` keys them, are those of three-vrm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { VRMLoaderPlugin, VRMNodeConstraintLoaderPlugin, VRMSpringBoneLoaderPlugin } from '@pixiv/three-vrm';
import { VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation';
import { AnimationMixer, Euler, LoopOnce, Quaternion, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { addedErrors, packGlb } from './gltf.mjs';
import { corpus, needsShared, sinew, temporaryFolder } from './support.mjs';

const folder = temporaryFolder();
const inFolder = (name) => path.join(folder, name);
const MOST_MM = 1;
const MOST_DEG = 0.1;

function writeJson(name, content) {
  fs.writeFileSync(inFolder(name), JSON.stringify(content));
  return inFolder(name);
}

/** The file with its last clip at hand. */
async function load(file, ...plugins) {
  const loader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => new Texture() }));
  for (const Plugin of plugins) loader.register((parser) => new Plugin(parser));
  const { scene, animations, parser, userData } = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
  const mixer = new AnimationMixer(scene);
  const clip = animations.at(-1);
  if (clip) Object.assign(mixer.clipAction(clip).setLoop(LoopOnce), { clampWhenFinished: true }).play();
  const go = (seconds) => {
    mixer.setTime(Math.min(seconds, clip.duration - 1e-7));
    scene.updateMatrixWorld(true);
  };
  return { scene, clip, go, nodes: await parser.getDependencies('node'), ...userData };
}

/** Keeps the widest gaps between the nodes of two scenes. */
class Gaps {
  mm = 0;
  deg = 0;

  add(nodes, others) {
    nodes.forEach((node, i) => {
      const [a, b] = [node, others[i]].map((one) => one.getWorldPosition(new Vector3()));
      const [p, q] = [node, others[i]].map((one) => one.quaternion.clone().normalize());
      this.mm = Math.max(this.mm, 1000 * a.distanceTo(b));
      this.deg = Math.max(this.deg, (p.angleTo(q) * 180) / Math.PI);
    });
  }

  check(t) {
    t.diagnostic(`${this.mm.toFixed(4)} mm, ${this.deg.toFixed(4)} degrees`);
    assert.ok(this.mm < MOST_MM && this.deg < MOST_DEG, `${this.mm} mm and ${this.deg} degrees apart`);
  }
}

// three-vrm measures a bone to where its child was before the parent swung, so its bones stretch.
// The specification keeps their length, and three-vrm does too once the child is brought up to date.
function keepBoneLengths(springs) {
  for (const joint of springs.joints) {
    const update = joint.update.bind(joint);
    joint.update = (seconds) => {
      joint.child?.updateMatrix();
      joint.child?.updateWorldMatrix(false, false);
      update(seconds);
    };
  }
}

async function compareLife(t, file) {
  const baked = inFolder('baked.glb');
  sinew('bake', file, '--fps', '60', '--warm-up', '0', '-o', baked);
  assert.deepEqual(await addedErrors(file, baked), []);
  const [own, plain] = [await load(baked), await load(file)];
  const peer = await load(file, VRMSpringBoneLoaderPlugin, VRMNodeConstraintLoaderPlugin);
  const springs = peer.vrmSpringBoneManager;
  if (springs) keepBoneLengths(springs);
  const [gaps, effect] = [new Gaps(), new Gaps()];
  for (let frame = 0; frame <= Math.round(peer.clip.duration * 60); frame++) {
    for (const player of [own, plain, peer]) player.go(frame / 60);
    peer.vrmNodeConstraintManager?.update();
    peer.scene.updateMatrixWorld(true);
    if (frame === 0) springs?.reset();
    else springs?.update(1 / 60);
    gaps.add(own.nodes, peer.nodes);
    effect.add(own.nodes, plain.nodes);
  }
  assert.ok(effect.deg > 10 * MOST_DEG, 'nothing moved by itself');
  gaps.check(t);
}

/** The model with a clip of two seconds that shakes these nodes. */
function shaken(model, parts) {
  const keysOf = (seed) =>
    Array.from({ length: 9 }, (_, key) => {
      const wave = (axis) => Math.sin(key * (1.1 + 0.4 * axis + 0.3 * seed));
      return { t: key / 4, pos: [0, 1, 2].map((axis) => 0.1 * wave(axis)), rot: [3, 4, 5].map((axis) => 25 * wave(axis)) };
    });
  const spec = writeJson('shake.json', { tracks: parts.map((part, seed) => ({ part, keys: keysOf(seed) })) });
  sinew('clip', 'parts', model, spec, '-o', inFolder('shaken.glb'));
  return inFolder('shaken.glb');
}

for (const name of ['vrm/godette', 'vrm/the_worm', '100avatars/cutemoth']) {
  test(`the springs of ${name} in a run`, needsShared, async (t) => {
    sinew('clip', 'speed', 'builtin:run', '--duration', '0.7', '-o', inFolder('run.glb'));
    sinew('retarget', corpus(`characters/${name}.vrm`), inFolder('run.glb'), '-o', inFolder('running.vrm'));
    await compareLife(t, inFolder('running.vrm'));
  });
}

for (const shape of ['sphere', 'plane', 'inside']) {
  test(`the sample with a ${shape} collider`, needsShared, async (t) => {
    const model = corpus(`formats/vrm/springbone/${shape}-collider.gltf`);
    const { nodes, extensions } = JSON.parse(fs.readFileSync(model));
    const { springs, colliders } = extensions.VRMC_springBone;
    const holder = nodes.findIndex((node) => node.children?.includes(springs[0].joints[0].node));
    const moved = [holder, colliders[0].node].filter((node) => node >= 0);
    await compareLife(t, shaken(model, [...new Set(moved)].map((node) => nodes[node].name ?? `#${node}`)));
  });
}

test('the sample of constraints', needsShared, async (t) => {
  const model = corpus('formats/vrm/constraint/cubes.gltf');
  const free = JSON.parse(fs.readFileSync(model)).nodes.filter((node) => !node.extensions);
  await compareLife(t, shaken(model, free.map((node) => node.name)));
});

const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z)).toArray();

function writeModel(nodes, extensions) {
  const tops = nodes.map((_, i) => i).filter((i) => !nodes.some((node) => node.children?.includes(i)));
  const extensionsUsed = ['VRMC_node_constraint', 'VRMC_springBone'];
  const json = { asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: tops }], nodes, extensionsUsed, extensions };
  fs.writeFileSync(inFolder('made.glb'), packGlb(json, []));
  return inFolder('made.glb');
}

test('each kind of constraint, on turned rests and out of order', async (t) => {
  const constrained = (constraint, i) => ({
    translation: [i, 1, 0],
    rotation: turn(i, 0.5, -i),
    extensions: { VRMC_node_constraint: { specVersion: '1.0', constraint } },
  });
  const nodes = [
    { name: 'root', children: [1, 2, 3, 4, 5], rotation: turn(0.3, 0.2, 0.1) },
    { name: 'driver', translation: [0, 2, 1], rotation: turn(1, 2, 3) },
    ...[
      { rotation: { source: 3, weight: 0.7 } },
      { roll: { source: 1, rollAxis: 'Y', weight: 0.9 } },
      { aim: { source: 1, aimAxis: 'NegativeZ' } },
      { aim: { source: 1, aimAxis: 'PositiveX', weight: 0.4 } },
    ].map(constrained),
  ];
  await compareLife(t, shaken(writeModel(nodes), ['root', 'driver']));
});

test('a capsule, gravity and a centre, under a scaled root', async (t) => {
  const nodes = [
    { name: 'root', children: [1], scale: [1.5, 1.5, 1.5] },
    { name: 'head', children: [2], translation: [0, 1, 0] },
    ...[3, 4, 5].map((child) => ({ children: [child], translation: [0.1, 0, 0], rotation: turn(0.2, 0.1, 0.2) })),
    { translation: [0.1, 0, 0] },
  ];
  const settings = { stiffness: 0.5, dragForce: 0.3, gravityPower: 0.6, hitRadius: 0.02 };
  const VRMC_springBone = {
    specVersion: '1.0',
    colliders: [{ node: 1, shape: { capsule: { offset: [0.3, -0.1, -1], tail: [0.3, -0.1, 1], radius: 0.1 } } }],
    colliderGroups: [{ colliders: [0] }],
    springs: [{ center: 0, colliderGroups: [0], joints: [2, 3, 4, 5].map((node) => ({ node, ...settings })) }],
  };
  await compareLife(t, shaken(writeModel(nodes, { VRMC_springBone }), ['root', 'head']));
});

test('springs that Sinew adds to a plain model, and to a VRM 0.x', needsShared, async (t) => {
  const settings = ['--gravity', '0.3', '--stiffness', '2', '--collider', 'hips..neck=0.1'];
  for (const model of ['builtin:brute', corpus('characters/100avatars/david.vrm')]) {
    sinew('rig', 'spring', model, 'leftLowerArm', ...settings, '-o', inFolder('added.glb'));
    await compareLife(t, shaken(inFolder('added.glb'), [JSON.parse(sinew('inspect', model, '--json')).humanoid.bones.spine.name]));
  }
});

const morphsOf = (nodes) => nodes.flatMap((node) => node.morphTargetInfluences ?? node.children[0]?.morphTargetInfluences ?? []);

// three-vrm takes the range for looking up when it looks down with bones, so these have both alike.
for (const name of ['characters/vrm/godette', 'characters/vrm/the_worm', 'characters/100avatars/witch', 'formats/vrm/debug_robot_vrm1']) {
  test(`the expressions and gaze of ${name}`, needsShared, async (t) => {
    const model = corpus(`${name}.vrm`);
    const peer = await load(model, VRMLoaderPlugin);
    const { expressionManager, lookAt } = peer.vrm;
    const names = expressionManager.expressions.map((one) => one.expressionName).filter((one) => !one.startsWith('look'));
    const times = Array.from({ length: 12 }, (_, key) => key / 10);
    const weightOf = (i, key) => ((i * 7 + key * 5) % 11) / 10;
    const gazeOf = (key) => ({ yaw: 100 * Math.sin(key + 1), pitch: 70 * Math.cos(2 * key) });
    const pose = writeJson('face.json', {
      expressions: Object.fromEntries(names.map((one, i) => [one, times.map((time, key) => ({ t: time, weight: weightOf(i, key) }))])),
      gaze: times.map((time, key) => ({ t: time, ...gazeOf(key) })),
    });
    sinew('bake', model, '--rest', '--pose', pose, '--no-springs', '--fps', '10', '-o', inFolder('face.glb'));
    const own = await load(inFolder('face.glb'));
    const gaps = new Gaps();
    const rests = own.nodes.map((node) => node.quaternion.clone());
    let largest = 0;
    times.forEach((time, key) => {
      own.go(time);
      names.forEach((one, i) => expressionManager.setValue(one, weightOf(i, key)));
      Object.assign(lookAt, gazeOf(key)).update(0);
      expressionManager.update();
      gaps.add(own.nodes, peer.nodes);
      const expected = morphsOf(peer.nodes);
      morphsOf(own.nodes).forEach((weight, i) => assert.ok(Math.abs(weight - expected[i]) < 1e-4, `morph ${i} at ${time} s`));
      largest = Math.max(largest, ...expected, ...own.nodes.map((node, i) => node.quaternion.angleTo(rests[i])));
    });
    assert.ok(largest > 0.1);
    gaps.check(t);
  });
}

test('three-vrm reads the expression and gaze of a clip that has been through Sinew', needsShared, async () => {
  const original = corpus('clips/vrma/three_vrm_test.vrma');
  sinew('retarget', 'builtin:mannequin', original, '-o', inFolder('fitted.glb'));
  sinew('convert', inFolder('fitted.glb'), '-o', inFolder('again.vrma'));
  const [before, after] = await Promise.all(
    [original, inFolder('again.vrma')].map(async (file) => (await load(file, VRMAnimationLoaderPlugin)).vrmAnimations[0]),
  );
  for (const trackOf of [(clip) => clip.expressionTracks.preset.get('happy'), (clip) => clip.lookAtTrack]) {
    assert.deepEqual(trackOf(after).times, trackOf(before).times);
    trackOf(before).values.forEach((value, i) => assert.ok(Math.abs(value - trackOf(after).values[i]) < 1e-3));
  }
});
