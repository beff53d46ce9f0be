// What `sinew rig` writes is valid to the Khronos validator, and means the same to three-vrm.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { addedErrors, packGlb, readGltf, validatorErrors } from './gltf.mjs';
import { corpus, needsShared, sinew, temporaryFolder } from './support.mjs';

const folder = temporaryFolder();
const output = (name) => path.join(folder, name);
const rig = (edit, input, result, ...words) => JSON.parse(sinew('rig', edit, input, ...words, '-o', result, '--json'));
const bonesOf = (file) => JSON.parse(sinew('rig', 'bones', file, '--json')).bones;
const placeOf = (object) => object.getWorldPosition(new Vector3());

async function load(file) {
  const loader = new GLTFLoader()
    .register(() => ({ name: 'no pictures', loadTexture: async () => new Texture() }))
    .register((parser) => new VRMLoaderPlugin(parser));
  const gltf = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
  gltf.scene.updateMatrixWorld(true);
  return gltf;
}

/** The corners of every triangle at rest. */
async function restCorners(file) {
  const corners = [];
  (await load(file)).scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    corners.push(...Array.from(mesh.geometry.index.array, (v) => mesh.localToWorld(mesh.getVertexPosition(v, new Vector3()))));
  });
  return corners;
}

const extent = (points) => ['x', 'y', 'z'].flatMap((k) => [1, 2].map((n) => points.reduce((sum, p) => sum + p[k] ** n, 0) / points.length));

test('seeded runs of bone edits leave a valid file of the same shape', needsShared, async () => {
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const step = () => [0, 1, 2].map(() => (below(21) - 10) / 100).join();
  for (const name of ['vrm/godette.vrm', 'vrm/samplebot_vrm1.vrm', 'kaykit/Knight.glb', 'khronos/CesiumMan.glb']) {
    const input = corpus(`characters/${name}`);
    const edited = output(`edited${path.extname(name)}`);
    fs.copyFileSync(input, edited);
    fs.chmodSync(edited, 0o644);
    for (let edit = 0; edit < 15; edit++) {
      const bones = bonesOf(edited);
      const bone = `#${bones[below(bones.length)].node}`;
      const words = [['rename', bone, `b${edit}`], ['move', bone, '--by', step()], ['add', bone, `b${edit}.l`, '--by', step()], ['delete', bone], ['mirror']][edit % 5];
      try {
        rig(words[0], edited, edited, ...words.slice(1));
      } catch (error) {
        assert.match(error.stderr, /last root|do without|demands/);
      }
    }
    assert.deepEqual(await addedErrors(input, edited), [], name);
    // Moments do not depend on the order of the meshes, which follows the node tree.
    const [before, after] = [extent(await restCorners(input)), extent(await restCorners(edited))];
    before.forEach((moment, i) => assert.ok(Math.abs(moment - after[i]) < 1e-5, name));
  }
});

test('every other edit adds no error', needsShared, async () => {
  for (const name of ['100avatars/witch.vrm', 'quaternius/ual2_mannequin_f.glb', 'seedsan/seedsan.fbx']) {
    const input = corpus(`characters/${name}`);
    for (const [edit, ...words] of [['weights'], ['smooth'], ['normalise'], ['mirror-weights'], ['tpose'], ['auto', '--replace'], ['simplify', '--triangles', '2000']]) {
      rig(edit, input, output('out.glb'), ...words);
      const errors = name.endsWith('.fbx') ? await validatorErrors(output('out.glb')) : await addedErrors(input, output('out.glb'));
      assert.deepEqual(errors, [], `${edit} ${name}`);
    }
  }
});

const springsOf = (vrm) => [...(vrm.springBoneManager?.joints ?? [])].map((joint) => joint.bone.name).sort();
const collidersOf = (vrm) => vrm.springBoneManager.colliders.map((collider) => collider.localToWorld(collider.shape.offset.clone()));

function assertSamePlaces(actual, expected) {
  assert.equal(actual.length, expected.length);
  assert.ok(expected.length > 0);
  for (const place of expected) assert.ok(actual.some((other) => other.distanceTo(place) < 1e-4));
}

test('springs and colliders stay as they were when bones move and go', needsShared, async () => {
  const old = corpus('characters/vrm/godette.vrm');
  rig('vrm', old, output('new.vrm'));
  for (const input of [old, output('new.vrm')]) {
    const before = (await load(input)).userData.vrm;
    const gone = springsOf(before)[0];
    const edited = output('springs.vrm');
    rig('move', input, edited, 'head', '--by', '0.02,0.05,0.03');
    rig('delete', edited, edited, `#${readGltf(edited).json.nodes.findIndex(({ name }) => name.replace(/[.: ]/g, '') === gone)}`, 'leftToes');
    const after = (await load(edited)).userData.vrm;
    assertSamePlaces(collidersOf(after), collidersOf(before));
    assert.deepEqual(springsOf(after), springsOf(before).slice(1));
    assert.equal(after.humanoid.getRawBoneNode('leftToes'), null);
    assert.equal(after.humanoid.getRawBoneNode('rightHand').name, before.humanoid.getRawBoneNode('rightHand').name);
  }
});

test('a constraint follows its source to a new index, and goes with it', needsShared, () => {
  const { json } = readGltf(corpus('characters/vrm/samplebot_vrm1.vrm'));
  const first = json.nodes.length;
  const copies = (source) => ({ VRMC_node_constraint: { specVersion: '1.0', constraint: { rotation: { source } } } });
  json.nodes.push({ name: 'a' }, { name: 'b' }, { name: 'likeA', extensions: copies(first) }, { name: 'likeB', extensions: copies(first + 1) });
  json.nodes[json.extensions.VRMC_vrm.humanoid.humanBones.head.node].children = [0, 1, 2, 3].map((i) => first + i);
  const nodes = json.nodes.map(({ name, children, translation, extensions }) => ({ name, children, translation, extensions }));
  const { asset, scenes, extensions } = json;
  const write = (...used) => fs.writeFileSync(output('c.vrm'), packGlb({ asset, scenes, nodes, extensions, extensionsUsed: ['VRMC_vrm', 'VRMC_node_constraint', ...used] }, []));

  write();
  assert.match(JSON.stringify(rig('delete', output('c.vrm'), output('d.vrm'), 'a').warnings), /constraint/);
  const [b, likeA, likeB] = readGltf(output('d.vrm')).json.nodes.slice(first);
  assert.deepEqual([b.name, likeA.extensions, likeB.extensions], ['b', undefined, copies(first)]);

  write('ACME_physics');
  assert.match(JSON.stringify(rig('delete', output('c.vrm'), output('d.vrm'), 'a').warnings), /ACME_physics/);
  assert.deepEqual(readGltf(output('d.vrm')).json.nodes.at(-1).extensions, copies(first + 1));
});

test('new weights keep the attributes that Sinew does not use', needsShared, () => {
  const input = corpus('characters/quaternius/ual1/AnimationLibrary_Godot_Standard.gltf');
  rig('weights', input, output('kept.glb'));
  const names = (file) => readGltf(file).json.meshes[0].primitives.map(({ attributes }) => Object.keys(attributes).sort());
  assert.ok(names(input)[0].includes('TEXCOORD_1'));
  assert.deepEqual(names(output('kept.glb')), names(input));
});

test('any humanoid becomes a VRM 1.0 in a T-pose that faces +Z', needsShared, async () => {
  for (const name of ['khronos/CesiumMan.glb', 'quaternius/Male_Casual.fbx', 'rocketbox/Male_Adult_01.fbx', 'kaykit/Knight.glb', '100avatars/witch.vrm']) {
    rig('vrm', corpus(`characters/${name}`), output('made.vrm'), '--author', 'Tester');
    assert.deepEqual(await validatorErrors(output('made.vrm')), [], name);
    const { meta, humanoid } = (await load(output('made.vrm'))).userData.vrm;
    assert.deepEqual([meta.metaVersion, meta.authors], ['1', ['Tester']]);
    const bone = (part) => humanoid.getRawBoneNode(part);
    assert.ok(placeOf(bone('leftHand')).sub(placeOf(bone('leftUpperArm'))).normalize().x > 0.9999, name);
    assert.ok(bone('leftLowerLeg').getObjectById(bone('leftFoot').id), name);
    assert.equal(bone('spine').getObjectById(bone('leftUpperLeg').id), undefined, name);
    assert.ok(Math.abs((await restCorners(output('made.vrm'))).reduce((low, { y }) => Math.min(low, y), Infinity)) < 0.02, name);
  }
});

test('a VRM 0.x keeps its expressions, springs, materials and terms as a 1.0', needsShared, async () => {
  const input = corpus('characters/vrm/godette.vrm');
  rig('vrm', input, output('godette.vrm'));
  const [before, after] = [(await load(input)).userData.vrm, (await load(output('godette.vrm'))).userData.vrm];
  const binds = (vrm) => vrm.expressionManager.expressions.map((e) => [e.expressionName, e.binds.map((b) => [b.index, b.weight])]).sort();
  assert.deepEqual(binds(after), binds(before));
  assert.deepEqual(springsOf(after), springsOf(before));
  assert.deepEqual([after.meta.name, after.meta.creditNotation, after.meta.allowRedistribution], [before.meta.title, 'required', true]);
  const look = (m) => [m.shadingShiftFactor, m.shadingToonyFactor, m.giEqualizationFactor, ...m.shadeColorFactor.toArray()];
  assert.equal(after.materials.length, before.materials.length);
  after.materials.forEach((material, i) => {
    look(material).forEach((value, k) => assert.ok(Math.abs(value - look(before.materials[i])[k]) < 0.01, `${material.name} ${k}`));
  });
});
