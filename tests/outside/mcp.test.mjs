// `sinew mcp`, driven by the Model Context Protocol's own TypeScript client.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { after, before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import WebSocket, { WebSocketServer } from 'ws';
import { root, sinew, temporaryFolder } from './support.mjs';

const program = path.join(root, 'build/bin/sinew');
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
  await client.connect(new StdioClientTransport({ command: program, args: ['mcp', folder] }));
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

/** `sinew serve` on loopback, until the test ends. Its link depends on the port alone. */
async function serve(t, scene, ...words) {
  const env = { ...process.env, SINEW_TOKEN: 'a-token-for-these-tests' };
  const child = spawn(program, ['serve', scene, '--json', ...words], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const stop = () => (child.kill(), closed);
  t.after(stop);
  const [line] = await Promise.race([once(readline.createInterface(child.stdout), 'line'), closed]);
  return { link: JSON.parse(line).link, stop };
}

/** Another agent, until the test ends. `call` must succeed; `refusal` must not, and gives the words. */
async function startAgent(t, ...words) {
  const own = new Client({ name: 'test', version: '1' });
  await own.connect(new StdioClientTransport({ command: program, args: ['mcp', ...words] }));
  t.after(() => own.close());
  const expecting = (isError) => async (name, given = {}) => {
    const result = await own.callTool({ name, arguments: given });
    assert.equal(result.isError, isError, result.content[0].text);
    return isError ? result.content[0].text : result.structuredContent;
  };
  return { client: own, call: expecting(false), refusal: expecting(true) };
}

const objectsOf = (shown) => Object.keys(shown.objects).sort();
const newScene = () => path.join(temporaryFolder(), 'scene.tpscene');

test('an agent that joins is a peer: all see its edits, and it undoes only its own', async (t) => {
  const scene = newScene();
  sinew('scene', 'new', scene);
  sinew('scene', 'apply', scene, '{"command": "add_object", "id": "hero", "model": "builtin:mannequin"}');
  const server = await serve(t, scene);
  const watcher = new WebSocket(`${server.link.replace('http', 'ws')}scene`);
  await once(watcher, 'open');
  watcher.send(JSON.stringify({ type: 'hello', protocol: 1, peer: 'watcher' }));
  await once(watcher, 'message');
  const heard = new Promise((resolve) => watcher.on('message', (data) => JSON.parse(data).type === 'edit' && resolve(JSON.parse(data))));

  const [agent, other] = [await startAgent(t, folder, '--join', server.link), await startAgent(t, '--join', server.link)];
  assert.ok((await agent.call('inspect', { object: 'hero' })).humanoid);
  assert.match(await agent.refusal('undo'), /nothing to undo/);
  await agent.call('add_object', { id: 'mill', model: 'mill.gltf' });
  assert.ok((await heard).steps.some((step) => step.path.join() === 'objects,mill'));

  // The other has no folder, so the mill can only have come through the server.
  const keys = [{ t: 0, rot: [0, 0, 0] }, { t: 1, rot: [0, 360, 0] }];
  await other.call('animate_parts', { object: 'mill', clip: 'Spin', tracks: [{ part: 'rotor', keys }] });
  assert.deepEqual((await agent.call('play_scene', { seconds: 0.5 })).entered.map(({ state }) => state), ['Spin']);
  await agent.call('export_scene', { objects: ['mill'], output: 'joined.glb' });
  assert.equal(JSON.parse(sinew('inspect', path.join(folder, 'joined.glb'), '--json')).clips[0].name, 'Spin');

  await agent.call('add_object', { id: 'mine' });
  await other.call('add_object', { id: 'theirs' });
  await agent.call('undo');
  assert.deepEqual(objectsOf(await other.call('show_scene')), ['hero', 'mill', 'theirs']);
  await agent.call('redo');
  await agent.call('play_clip', { object: 'hero' }); // It changes nothing.
  await server.stop();
  assert.deepEqual(objectsOf(JSON.parse(sinew('scene', 'show', scene, '--json'))), ['hero', 'mill', 'mine', 'theirs']);
});

test('an agent that is locked out is told to join', async (t) => {
  const scene = newScene();
  await serve(t, scene);
  const agent = await startAgent(t, path.dirname(scene));
  assert.match(await agent.refusal('add_object'), /another program has this scene open[^]*sinew mcp --join LINK/);
});

test('a joined agent hears of a refusal, and keeps its history while the server restarts', async (t) => {
  const scene = newScene();
  const server = await serve(t, scene, '--most-stored', '0');
  const agent = await startAgent(t, folder, '--join', server.link);
  await agent.call('add_object', { id: 'empty' });
  assert.match(await agent.refusal('add_object', { model: 'mill.gltf' }), /no room/);
  await server.stop();
  assert.match(await agent.refusal('add_object', { id: 'lost' }), /out of reach/);
  await serve(t, scene, '--port', new URL(server.link).port);
  assert.deepEqual(objectsOf(await agent.call('show_scene')), ['empty']);
  await agent.call('undo');
  assert.deepEqual(objectsOf(await agent.call('show_scene')), []);
});

test('an edit whose verdict is lost is reported, and is made once', async (t) => {
  const { link } = await serve(t, newScene());
  let [losesVerdicts, isDown] = [true, false];
  const relay = new WebSocketServer({ host: '127.0.0.1', port: 0, verifyClient: () => !isDown });
  t.after(() => relay.close());
  relay.on('connection', (near) => {
    const far = new WebSocket(`${link.replace('http', 'ws')}scene`);
    const opened = once(far, 'open');
    near.on('message', (data, binary) => opened.then(() => far.send(data, { binary }))).on('close', () => far.close());
    far.on('message', (data, binary) => {
      isDown ||= losesVerdicts && JSON.parse(data).type === 'accepted';
      if (isDown) near.terminate();
      else near.send(data, { binary });
    });
  });
  await once(relay, 'listening');
  const agent = await startAgent(t, '--join', `http://127.0.0.1:${relay.address().port}/relay/`);
  assert.match(await agent.refusal('add_object', { id: 'once' }), /not confirmed[^]*Do not repeat/);
  losesVerdicts = isDown = false;
  assert.deepEqual(objectsOf(await agent.call('show_scene')), ['once']);
  await agent.call('undo');
  assert.deepEqual(objectsOf(await agent.call('show_scene')), []);
});

test('a joined agent has one scene, needs the whole link, and has no files without a folder', async (t) => {
  const { link } = await serve(t, newScene());
  const agent = await startAgent(t, '--join', link);
  assert.ok((await agent.client.listTools()).tools.every(({ name }) => name !== 'open_scene'));
  assert.match(await agent.refusal('open_scene', { file: 'other.tpscene' }), /has joined/);
  assert.match(await agent.refusal('import', { file: path.join(folder, 'mill.gltf') }), /no folder/);
  await agent.call('add_object', { model: 'builtin:brute' });
  assert.match(await agent.refusal('export_scene', { output: path.join(folder, 'brute.glb') }), /no folder/);

  const stale = await startAgent(t, '--join', link.replace('these', 'other'));
  const words = await stale.refusal('show_scene');
  assert.match(words, /status 403/);
  assert.doesNotMatch(words, /a-token/);
  for (const wrong of [[], ['--join', new URL(link).origin], ['--join', link.replace('http', 'https')], ['--join', link, '--scene', 'a.tpscene']]) {
    assert.equal(spawnSync(program, ['mcp', ...wrong]).status, 2, wrong.join(' '));
  }
});

test('the shell makes, edits, plays and exports a scene, and undoes in a later process', () => {
  const scene = path.join(temporaryFolder(), 'stage.tpscene');
  const onScene = (word, ...rest) => JSON.parse(sinew('scene', word, scene, ...rest, '--json'));
  onScene('new', 'builtin:mannequin', 'builtin:brute', 'builtin:wave');
  const saved = fs.readFileSync(scene);
  onScene('apply', '{"command": "locomotion", "object": "brute"}', '{"command": "add_node", "type": "possess", "object": "brute"}');
  const played = onScene('play', '--duration', '1.2', '--inputs', '[{"t": 1, "input": "jump"}]');
  const statesOf = (object) => played.entered.filter(({ name }) => name === object).map(({ state }) => state);
  assert.deepEqual([statesOf('mannequin'), statesOf('brute')], [['wave'], ['Move', 'Jump']]);
  onScene('export', 'brute', '--clip', 'walk', '-o', `${scene}.vrma`);
  assert.equal(JSON.parse(sinew('inspect', `${scene}.vrma`, '--json')).clips.length, 1);
  onScene('apply', 'undo');
  assert.deepEqual(fs.readFileSync(scene), saved);
});
