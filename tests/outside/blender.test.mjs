// Blender opens our FBX, GLB and BVH, and poses them as three.js poses the GLB that they came from.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { distance, playGlb } from './played_glb.mjs';
import { corpus, needsShared, root, run, sinew, temporaryFolder } from './support.mjs';

const TOLERANCE_M = 0.001;
const folder = temporaryFolder();
const inFolder = (name) => path.join(folder, name);

const TARGETS = {
  glb: { extension: 'glb', words: ['export', '--for', 'blender'] },
  fbx: { extension: 'fbx', words: ['export'] },
  bvh: { extension: 'bvh', words: ['convert'] },
  unity: { extension: 'fbx', words: ['export', '--for', 'unity'] },
  unreal: { extension: 'fbx', words: ['export', '--for', 'unreal', '--layout', 'baked'] },
};

const OWN_MODELS = [{ name: 'brute', words: ['builtin:brute', '--with', 'builtin:walk'], targets: ['glb', 'fbx', 'bvh'] }];
const CORPUS_MODELS = [
  { name: 'CesiumMan', words: [corpus('characters/khronos/CesiumMan.glb')], targets: ['fbx', 'bvh', 'unreal'], textures: 1, facingDeg: 90 },
  { name: 'Knight', words: [corpus('characters/kaykit/Knight.glb'), '--clip', 'Running_A'], targets: ['fbx', 'unity'], textures: 1 },
  { name: 'witch', words: [corpus('characters/100avatars/witch.vrm'), '--with', 'builtin:run'], targets: ['glb', 'fbx', 'unreal'], textures: 1, facingDeg: 180 },
  { name: 'Male_Casual', words: [corpus('characters/quaternius/Male_Casual.fbx'), '--clip', 'Man_Walk'], targets: ['glb', 'fbx', 'bvh'], manyWeights: true },
  { name: 'MorphCube', words: [corpus('formats/gltf/AnimatedMorphCube/AnimatedMorphCube.gltf')], targets: ['fbx'], boneless: true },
];

// Blender is slow to start, so one process opens every file.
async function openAll(models) {
  const cases = [];
  for (const model of models) {
    const source = inFolder(`${model.name}.glb`);
    sinew('export', ...model.words, '-o', source);
    const answer = await playGlb(source);
    const { duration, fps } = JSON.parse(sinew('inspect', source, '--json')).clips[0];
    const seconds = [0.3, 0.8].map((share) => Math.round(share * duration * fps) / fps);
    for (const target of model.targets) {
      const { extension, words } = TARGETS[target];
      const file = inFolder(`${model.name} for ${target}.${extension}`);
      sinew(...words, source, '-o', file);
      cases.push({ model, target, file, seconds, answer });
    }
  }
  const [requests, answers] = ['requests.json', 'answers.json'].map(inFolder);
  fs.writeFileSync(requests, JSON.stringify(cases.map(({ file, seconds }) => ({ file, seconds }))));
  const probe = path.join(root, 'tests/outside/blender_probe.py');
  // Debian's Blender takes its modules from the first Python on the path, which has to be the system's.
  const env = { ...process.env, PATH: `/usr/bin:${process.env.PATH}` };
  run('blender', ['--background', '--factory-startup', '--python-exit-code', '1', '--python', probe, '--', requests, answers], { env });
  return JSON.parse(fs.readFileSync(answers, 'utf8')).map((opened, i) => ({ ...cases[i], opened }));
}

/** How far the loneliest of `points` is from any of `others`; Infinity beyond the tolerance. */
function worstGap(points, others) {
  const cells = new Map();
  const cellOf = (point) => point.map((value) => Math.floor(value / TOLERANCE_M));
  for (const other of others) {
    const key = cellOf(other).join();
    cells.set(key, [...(cells.get(key) ?? []), other]);
  }
  const steps = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])));
  const near = ([x, y, z]) => steps.flatMap(([i, j, k]) => cells.get([x + i, y + j, z + k].join()) ?? []);
  return points.reduce((worst, point) => Math.max(worst, Math.min(...near(cellOf(point)).map((other) => distance(point, other)))), 0);
}

const distinct = (points) => [...new Map(points.map((point) => [point.join(), point])).values()];

/** `--for` turns a character to face +Z. This turns a pose back to the way that its source faces. */
function facingAsSource({ joints, points }, model, target) {
  const angle = TARGETS[target].words.includes('--for') ? ((model.facingDeg ?? 0) * Math.PI) / 180 : 0;
  const turn = ([x, y, z]) => [x * Math.cos(angle) + z * Math.sin(angle), y, z * Math.cos(angle) - x * Math.sin(angle)];
  return { joints: Object.fromEntries(Object.entries(joints).map(([name, place]) => [name, turn(place)])), points: points.map(turn) };
}

function gapOf({ model, target, seconds, answer, opened }, openedGlb) {
  const gaps = seconds.flatMap((time, i) => {
    const { joints, corners } = answer.at(0, time);
    const { joints: bones, points } = facingAsSource(opened.poses[i], model, target);
    const known = Object.keys(bones).filter((name) => joints.has(name));
    assert.ok(known.length >= (model.boneless ? 0 : 19), `only ${known.length} joints kept their names`);
    const jointGaps = known.map((name) => distance(bones[name], joints.get(name)));
    if (target === 'bvh' || (model.manyWeights && target === 'glb')) return jointGaps;
    // three.js skins with four weights, so a mesh with more is held to Blender's reading of the GLB.
    const [ours, blenders] = [model.manyWeights ? openedGlb.poses[i].points : corners, points].map(distinct);
    return [...jointGaps, worstGap(ours, blenders), worstGap(blenders, ours)];
  });
  return Math.max(...gaps);
}

test('Blender opens what Sinew writes', async (t) => {
  if (needsShared.skip) await t.test('models of the corpus', needsShared);
  const cases = await openAll([...OWN_MODELS, ...(needsShared.skip ? [] : CORPUS_MODELS)]);
  for (const each of cases) {
    await t.test(path.basename(each.file), (one) => {
      const gap = gapOf(each, cases.find(({ model, target }) => model === each.model && target === 'glb')?.opened);
      one.diagnostic(`${(gap * 1000).toFixed(3)} mm`);
      assert.ok(gap < TOLERANCE_M, `a joint or a vertex is ${gap} m out`);
      if (each.target !== 'bvh') assert.ok(each.opened.textures >= (each.model.textures ?? 0), 'a texture is missing');
    });
  }
});
