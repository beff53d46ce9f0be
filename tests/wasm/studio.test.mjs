// The studio under Node, in its real worker, beside the native program.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';
import { corpus, needsShared, root, run, sinew, temporaryFolder } from '../outside/support.mjs';
import { fileOf, interrupted, longWork, SinewError, splitModel, startStudio, workers } from './studio-support.mjs';

const folder = temporaryFolder();
const inFolder = (name) => path.join(folder, name);
const addHero = { command: 'add_object', id: 'hero', model: 'builtin:mannequin' };
const walk = { command: 'apply_clip', objects: ['hero'], file: 'builtin:walk' };

test('edits give the native scene, and playing it gives the native states and places', async (context) => {
  const commands = [
    addHero,
    { command: 'locomotion', object: 'hero' },
    { command: 'add_node', id: 'player', type: 'possess', object: 'hero' },
  ];
  const scene = inFolder('played.tpscene');
  sinew('scene', 'new', scene);
  sinew('scene', 'apply', scene, ...commands.map((command) => JSON.stringify(command)));
  const studio = await startStudio(context);
  await studio.apply(commands);
  assert.ok(fs.readFileSync(scene).equals(await studio.save()));

  const inputs = [{ input: 'move', x: 0.5, z: 1, run: true }, { input: 'jump' }];
  const timed = JSON.stringify(inputs.map((input, t) => ({ t, ...input })));
  const native = JSON.parse(sinew('scene', 'play', scene, '--duration', '2', '--inputs', timed, '--json'));
  await studio.input({ input: 'start' });
  for (const input of inputs) {
    await studio.input(input);
    await studio.frame(1);
  }
  assert.ok(native.objects.hero.position[2] > 3);
  assert.deepEqual((await studio.state()).objects, native.objects);
});

test('news comes before a command resolves, and frames say what has moved', async (context) => {
  const studio = await startStudio(context);
  const heard = [];
  studio.onNews((news) => heard.push(news));
  await studio.apply([addHero, { command: 'add_object', id: 'mark' }]);
  const before = studio.document();
  await studio.apply({ command: 'set_object', object: 'mark', position: [1, 2, 3] });
  assert.deepEqual(heard.map((news) => [news.undo, news.undoLabel]), [[0, ''], [1, 'add_object'], [2, 'set_object']]);
  assert.deepEqual(heard[2].changed.objects, ['mark']);
  assert.equal(studio.document().objects.hero, before.objects.hero);

  const first = await studio.frame(0.1);
  assert.deepEqual([...first.objects.mark.world.subarray(12)], [1, 2, 3, 1]);
  const still = await studio.frame(0.1);
  assert.deepEqual([first.moved, still.moved], [true, false]);
  assert.equal(still.objects.hero.nodes, first.objects.hero.nodes);

  void studio.preview({ command: 'set_object', object: 'mark', position: [9, 9, 9] });
  await studio.preview({ command: 'set_object', object: 'mark', position: [4, 0, 0] });
  const dragged = await studio.frame(0);
  assert.deepEqual([dragged.objects.mark.world[12], dragged.objects.hero.moved, heard.length], [4, false, 3]);
  await studio.apply({ command: 'remove_object', object: 'mark' });
  assert.equal((await studio.frame(0)).moved, true);
});

test('a bad file is refused under its own name, and a .gltf finds its side files', async (context) => {
  const studio = await startStudio(context);
  const [bad] = await studio.addFiles([new File(['{"asset": {"version": "2.0"}, "nodes": ['], 'cut.gltf')]);
  await assert.rejects(studio.apply([addHero, { command: 'import', file: bad }]), (error) => {
    assert.ok(error instanceof SinewError);
    assert.deepEqual([error.code, error.file], ['malformed_file', 'cut.gltf']);
    return error.cause !== '' && error.remedy !== '';
  });
  await assert.rejects(studio.open(new Uint8Array(9), 'empty.tpscene'), { file: 'empty.tpscene' });
  assert.deepEqual(studio.document().objects, {});

  const { text, buffer, nodeCount } = splitModel('brute', 'data/brute.bin');
  const [alone] = await studio.addFiles([new File([text], 'brute.gltf')]);
  await assert.rejects(studio.apply({ command: 'import', file: alone }), /^SinewError: brute\.gltf: .*brute\.bin/);
  const paths = await studio.addFiles([new File([buffer], 'brute.bin'), new File([text], 'brute.gltf')]);
  assert.equal(paths.length, 1);
  const { object } = await studio.apply({ command: 'add_object', model: paths[0] });
  assert.equal((await studio.frame(0)).objects[object].nodes.length, 16 * nodeCount);
});

for (const [what, code, interrupt] of [
  ['a cancelled command', 'cancelled', (controller) => controller.abort()],
  ['a worker that dies', 'crashed', () => workers.at(-1).terminate()],
]) {
  test(`${what} leaves the scene, its history, its time and its held poses as they were`, async (context) => {
    const studio = await startStudio(context);
    await studio.apply([addHero, walk, { command: 'duplicate_object', object: 'hero', id: 'held' }]);
    await studio.apply({ command: 'normalise_weights', object: 'hero' });
    await studio.hold('held', { clip: 'walk', time: 0.2 });
    const [saved, frame] = [await studio.save(), await studio.frame(0.5)];

    const work = interrupted(studio, longWork('hero'), interrupt);
    const queued = studio.frame(0);
    await assert.rejects(work, { code });
    assert.deepEqual(await queued, frame);
    assert.deepEqual(await studio.save(), saved);
    await studio.apply({ command: 'undo' });
    assert.equal(studio.document().objects.hero.model, studio.document().objects.held.model);
  });
}

for (const name of ['formats/gltf/Box_Draco.glb', 'characters/quaternius/mannequin_meshopt.glb']) {
  test(`${name} is imported, and shows in a studio that has yet to load its codec`, needsShared, async (context) => {
    const [first, second] = [await startStudio(context), await startStudio(context)];
    const [model] = await first.addFiles([fileOf(corpus(name))]);
    await first.apply({ command: 'add_object', id: 'packed', model });
    assert.equal(first.news().undo, 1);
    await second.open(await first.save(), 'packed.tpscene');
    assert.ok((await second.frame(0)).objects.packed.nodes.length > 0);
    assert.deepEqual((await second.state()).objects.packed.fault, undefined);
  });
}

test('a model is simplified to its budget', async (context) => {
  const studio = await startStudio(context);
  await studio.apply([addHero, { command: 'simplify', object: 'hero', triangles: 900 }]);
  fs.writeFileSync(inFolder('simple.tpscene'), await studio.save());
  sinew('scene', 'export', inFolder('simple.tpscene'), '-o', inFolder('simple.glb'));
  const { triangles } = JSON.parse(sinew('inspect', inFolder('simple.glb'), '--json'));
  assert.ok(triangles > 400 && triangles <= 900, `${triangles} triangles`);
});

test('a pack is downloaded with progress while the scene goes on, and can be cancelled', async (context) => {
  sinew('convert', 'builtin:brute', '-o', inFolder('brute.glb'));
  const bytes = fs.readFileSync(inFolder('brute.glb'));
  let answer;
  const server = http.createServer((request, response) => answer(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => (server.close(), server.closeAllConnections()));
  const source = {
    file: 'brute.glb',
    url: `http://127.0.0.1:${server.address().port}/brute.glb`,
    bytes: bytes.length,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    licence: { name: 'CC0-1.0' },
  };
  const recipe = { name: 'gang', sources: [source], items: [{ name: 'Boss', source: 'brute.glb' }] };
  const studio = await startStudio(context);
  const [pack] = await studio.addFiles([new File([JSON.stringify(recipe)], 'gang.json')]);
  const install = (options) => studio.ask({ question: 'install_pack', pack }, options);
  const addBoss = { command: 'add_object', model: 'pack:gang/Boss' };

  answer = (response) => response.writeHead(404).end();
  await assert.rejects(install(), { file: source.url, cause: 'the server answered 404' });
  answer = (response) => response.end(Buffer.concat([bytes, bytes]));
  await assert.rejects(install(), { code: 'limit_exceeded' });

  const controller = new AbortController();
  answer = (response) => response.write(bytes.subarray(0, 1000));
  const stopHalfWay = ({ done, total }) => done === 1000 && total === bytes.length && studio.frame(0).then(() => controller.abort());
  await assert.rejects(install({ signal: controller.signal, onProgress: stopHalfWay }), { code: 'cancelled' });
  await assert.rejects(studio.apply(addBoss), { code: 'not_found' });

  answer = (response) => response.end(bytes);
  await install();
  await studio.apply(addHero);
  await assert.rejects(interrupted(studio, longWork('hero'), (work) => work.abort()));
  await studio.apply(addBoss);
  assert.equal(Object.keys(studio.document().objects).length, 2);
});

test("the studio's types are those of the schema", () => {
  run(process.execPath, [path.join(root, 'web/package/src/studio/write_schema_types.mjs'), '--check']);
});
