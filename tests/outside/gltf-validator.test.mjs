// What Sinew writes adds no error in the Khronos validator, and loses nothing that a file had.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { addedErrors, readGltf, validatorErrors } from './gltf.mjs';
import { corpus, needsShared, sinew, temporaryFolder } from './support.mjs';

const folder = temporaryFolder();
const output = (name) => path.join(folder, name);
const corpusFiles = (below, pattern) =>
  fs
    .readdirSync(corpus(below), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => path.join(corpus(below), name));

test('the built-ins are valid in every glTF form', async () => {
  for (const [name, extensions] of [
    ['mannequin', ['glb', 'gltf']],
    ['brute', ['glb']],
    ['walk', ['glb', 'gltf', 'tpanim', 'vrma']],
  ]) {
    for (const extension of extensions) {
      const file = output(`${name}.${extension}`);
      sinew('convert', `builtin:${name}`, '-o', file);
      assert.deepEqual(await validatorErrors(file), [], file);
    }
  }
});

test('a glTF that is read and written keeps what it had and gains no error', needsShared, async () => {
  const files = corpusFiles('', /\.(glb|gltf|vrm|vrma)$/);
  assert.ok(files.length > 50);
  for (const file of files) {
    sinew('convert', file, '-o', output('copy.glb'));
    assert.deepEqual(await addedErrors(file, output('copy.glb')), [], file);
    const before = readGltf(file);
    const after = readGltf(output('copy.glb'));
    for (const key of ['extensions', 'nodes', 'meshes', 'skins', 'materials', 'textures', 'accessors']) {
      // The round trip through text makes -0 equal to 0.
      assert.equal(JSON.stringify(after.json[key]), JSON.stringify(before.json[key]), `${key} of ${file}`);
    }
    if (before.binary) assert.ok(after.binary.subarray(0, before.binary.length).equals(before.binary), file);
  }
});

test('a library cut down to one clip is valid and sheds the others', needsShared, async () => {
  for (const [name, clip] of [
    ['characters/kaykit/Knight.glb', 'Idle'],
    ['characters/quaternius/ual1_mannequin_clips.glb', 'Walk_Loop'],
    ['nonhumanoid/spider-animations.glb', 'Walk'],
  ]) {
    sinew('convert', corpus(name), '--clip', clip, '-o', output('one.glb'));
    assert.deepEqual(await addedErrors(corpus(name), output('one.glb')), [], name);
    assert.ok(fs.statSync(output('one.glb')).size < fs.statSync(corpus(name)).size / 2, name);
  }
});

test('every FBX and BVH becomes a valid GLB', needsShared, async () => {
  const files = corpusFiles('', /\.(fbx|bvh)$/i);
  assert.ok(files.length > 30);
  for (const file of files) {
    sinew('convert', file, '-o', output('converted.glb'));
    assert.deepEqual(await validatorErrors(output('converted.glb')), [], file);
  }
});

test('fitted clips and clip files are valid', needsShared, async () => {
  const clips = [corpus('clips/glb/ual1_walk.glb'), corpus('clips/vrma/chatvrm_idle_loop.vrma'), 'builtin:wave'];
  for (const name of ['100avatars/witch.vrm', 'khronos/CesiumMan.glb', 'quaternius/mannequin_meshopt.glb']) {
    const character = corpus(`characters/${name}`);
    sinew('retarget', character, ...clips, '-o', output('fitted.glb'));
    assert.deepEqual(await addedErrors(character, output('fitted.glb')), [], name);
  }
  for (const [name, clip] of [
    ['characters/kaykit/Knight.glb', 'Idle'],
    ['nonhumanoid/fox/Fox.gltf', 'Run'],
  ]) {
    sinew('convert', corpus(name), '--clip', clip, '-o', output('clip.tpanim'));
    assert.deepEqual(await validatorErrors(output('clip.tpanim')), [], name);
  }
});
