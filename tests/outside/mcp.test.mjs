// `sinew mcp`, driven by the Model Context Protocol's own TypeScript client.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { root, sinew, temporaryFolder } from './support.mjs';

const outer = temporaryFolder();
const folder = path.join(outer, 'inner');
const client = new Client({ name: 'test', version: '1' });

function millAsGltf() {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 1, 0.2, 0]).buffer);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'tower', mesh: 0, children: [1] }, { name: 'rotor', mesh: 0, translation: [0, 2, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 0.2, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString('base64')}` }],
  });
}

before(async () => {
  fs.mkdirSync(folder);
  for (const place of [outer, folder]) fs.writeFileSync(path.join(place, 'mill.gltf'), millAsGltf());
  fs.symlinkSync(outer, path.join(folder, 'up'));
  await client.connect(new StdioClientTransport({ command: path.join(root, 'build/bin/sinew'), args: ['mcp', folder] }));
});
after(() => client.close());

async function call(name, words = {}) {
  const result = await client.callTool({ name, arguments: words });
  assert.equal(result.isError, false, result.content[0].text);
  return result;
}

test('the tools are listed with their schemas', async () => {
  const tools = new Map((await client.listTools()).tools.map((tool) => [tool.name, tool]));
  for (const name of ['inspect', 'retarget', 'check', 'preview', 'add_object', 'apply_clip', 'undo']) assert.ok(tools.has(name), name);
  assert.deepEqual(Object.keys(tools.get('animate_parts').inputSchema.properties), ['clip', 'loop', 'mode', 'object', 'play', 'tracks']);
  assert.doesNotMatch(JSON.stringify([...tools.values()]), /\$ref/);
});

test('animate_parts makes a rotor spin, as three.js plays it, and one undo stops it', async () => {
  await call('add_object', { model: 'mill.gltf' });
  const keys = [{ t: 0, rot: [0, 0, 0] }, { t: 1, rot: [0, 360, 0] }];
  await call('animate_parts', { object: 'mill', clip: 'Spin', loop: true, mode: 'relative', tracks: [{ part: 'rotor', keys }] });
  await call('export_scene', { output: 'spinning.glb' });

  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(fs.readFileSync(path.join(folder, 'spinning.glb'))).buffer, '');
  const mixer = new AnimationMixer(gltf.scene);
  mixer.clipAction(gltf.animations.find((clip) => clip.name === 'Spin')).play();
  for (let time = 0.05; time < 2; time += 0.1) {
    mixer.setTime(time);
    const tip = gltf.scene.getObjectByName('rotor').localToWorld(new Vector3(1, 0, 0));
    assert.ok(tip.distanceTo(new Vector3(Math.cos(2 * Math.PI * time), 2, -Math.sin(2 * Math.PI * time))) < 1e-3, `at ${time} s`);
  }

  const [picture] = (await call('preview', { object: 'mill', frames: 2, size: 64 })).content;
  const png = Buffer.from(picture.data, 'base64');
  assert.deepEqual([picture.mimeType, png.toString('latin1', 1, 4), png.toString('latin1', png.length - 8, png.length - 4)], ['image/png', 'PNG', 'IEND']);
  const states = async () => (await call('play_scene', { seconds: 1 })).structuredContent.entered.map((entry) => entry.state);
  assert.deepEqual(await states(), ['Spin']);
  await call('undo');
  assert.deepEqual(await states(), []);
});

test('a clip is retargeted, inspected and checked', async () => {
  await call('retarget', { character: 'builtin:brute', sources: ['builtin:walk'], output: 'out/brute.glb' });
  assert.equal((await call('inspect', { file: 'out/brute.glb' })).structuredContent.clips.length, 1);
  assert.match((await call('check', { file: 'out/brute.glb' })).content[0].text, /Walk.*\n(.*\n)*Passed/);
});

test('nothing outside the folder is read or written', async () => {
  for (const way of ['..', 'up', 'missing/../up', outer]) {
    for (const [name, words] of [
      ['inspect', { file: `${way}/mill.gltf` }],
      ['import', { file: `${way}/mill.gltf` }],
      ['retarget', { character: 'builtin:brute', sources: ['builtin:walk'], output: `${way}/out.glb` }],
    ]) {
      const result = await client.callTool({ name, arguments: words });
      assert.ok(result.isError);
      assert.match(result.content[0].text, /outside the folder/);
    }
  }
  assert.deepEqual(fs.readdirSync(outer), ['inner', 'mill.gltf']);
});

test('the shell makes, edits, plays and exports a scene, and undoes in a later process', () => {
  const scene = path.join(temporaryFolder(), 'stage.tpscene');
  const onScene = (word, ...rest) => JSON.parse(sinew('scene', word, scene, ...rest, '--json'));
  onScene('new', 'builtin:mannequin', 'builtin:brute', 'builtin:wave');
  const saved = fs.readFileSync(scene);
  onScene('apply', '{"command": "locomotion", "object": "brute"}', '{"command": "add_node", "type": "possess", "object": "brute"}');
  const played = onScene('play', '--seconds', '1.2', '--inputs', '[{"t": 1, "input": "jump"}]');
  assert.deepEqual(played.entered.map(({ name, state }) => `${name} ${state}`), ['mannequin wave', 'brute Move', 'brute Jump']);
  onScene('export', 'brute', '--clip', 'walk', '-o', `${scene}.vrma`);
  assert.equal(JSON.parse(sinew('inspect', `${scene}.vrma`, '--json')).clips.length, 1);
  onScene('apply', 'undo');
  assert.deepEqual(fs.readFileSync(scene), saved);
});
