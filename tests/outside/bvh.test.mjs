// three.js and Sinew agree on where the joints of a BVH file are, whoever wrote it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { writeAwkwardModel } from './awkward_model.mjs';
import { distance, placeOf, playGlb } from './played_glb.mjs';
import { corpus, needsShared, sinew, temporaryFolder } from './support.mjs';

const TOLERANCE_M = 0.0001;
const folder = temporaryFolder();

// Sets the keys itself, because three.js cannot bind a track to a name with a colon or a dot.
function jointsInRow({ skeleton, clip }, row) {
  const joints = skeleton.bones.filter((bone) => bone.name !== 'ENDSITE');
  joints.forEach((bone, i) => {
    bone.position.fromArray(clip.tracks[2 * i].values, 3 * row);
    bone.quaternion.fromArray(clip.tracks[2 * i + 1].values, 4 * row);
  });
  return joints.map((bone) => [bone.name, placeOf(bone)]);
}

async function expectSameJoints(bvhFile, glbFile, toMetres) {
  const bvh = new BVHLoader().parse(fs.readFileSync(bvhFile, 'utf8'));
  const glb = await playGlb(glbFile);
  const { times } = bvh.clip.tracks[0];
  for (const row of [1, Math.floor(times.length / 3), times.length - 1]) {
    const seconds = (row / (times.length - 1)) * glb.clips[0].duration;
    const answer = new Map([...glb.at(0, seconds).joints].map(([name, place]) => [name.replaceAll(' ', '_'), place]));
    const joints = jointsInRow(bvh, row);
    const known = joints.filter(([name]) => answer.has(name));
    assert.ok(known.length >= joints.length - 1, 'only a root may be made up');
    for (const [name, place] of known) {
      const gap = distance(toMetres(place), answer.get(name));
      assert.ok(gap < TOLERANCE_M, `${name} in row ${row} is ${gap} m out`);
    }
  }
  assert.ok(Math.abs(bvh.clip.duration - glb.clips[0].duration) < 0.002);
}

const fromCentimetres = (place) => place.map((value) => value / 100);

function writeAndCompare(source, clip) {
  const [bvh, glb] = ['out.bvh', 'out.glb'].map((name) => path.join(folder, name));
  for (const output of [bvh, glb]) sinew('convert', source, ...(clip ? ['--clip', clip] : []), '-o', output);
  return expectSameJoints(bvh, glb, fromCentimetres);
}

for (const clip of ['Armature|Run 1', 'Stretch']) {
  test(`writes "${clip}" of an awkward skeleton`, () => writeAndCompare(writeAwkwardModel(path.join(folder, 'awkward.gltf')), clip));
}

test('writes builtin:run', () => writeAndCompare('builtin:run'));

for (const [file, clip] of [
  ['characters/khronos/CesiumMan.glb'],
  ['characters/kaykit/Knight.glb', 'Running_A'],
  ['clips/bvh/rokoko_dance.bvh'],
]) {
  test(`writes ${file}`, needsShared, () => writeAndCompare(corpus(file), clip));
}

for (const [file, toMetres] of [
  ['univrm_test_motion.bvh', fromCentimetres],
  ['cmu_jumping_jacks.bvh', (place) => place.map((value) => (value * 0.0254) / 0.45)],
  ['makehuman_walk1.bvh', ([x, y, z]) => [x / 10, z / 10, -y / 10]],
]) {
  test(`reads ${file}`, needsShared, () => {
    const glb = path.join(folder, 'read.glb');
    sinew('convert', corpus(`clips/bvh/${file}`), '-o', glb);
    return expectSameJoints(corpus(`clips/bvh/${file}`), glb, toMetres);
  });
}
