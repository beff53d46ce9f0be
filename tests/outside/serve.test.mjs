// `sinew serve` as a real process on loopback, with another WebSocket implementation as its peer.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import readline from 'node:readline';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { root, run, sinew, temporaryFolder } from './support.mjs';

const program = path.join(root, 'build/bin/sinew');
const children = [];
after(() => children.forEach((child) => child.kill('SIGKILL')));

async function serve(scene, ...words) {
  const child = spawn(program, ['serve', scene, '--json', ...words]);
  children.push(child);
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(readline.createInterface(child.stdout), 'line'), closed]);
  assert.equal(typeof line, 'string', errors);
  return { link: JSON.parse(line).link, stop: (signal) => (child.kill(signal), closed) };
}

/** Says hello. `next(type)` gives the next message of that type, or nothing once the server is gone. */
async function join(link, peer) {
  const socket = new WebSocket(`${link.replace('http', 'ws')}scene`);
  const inbox = [];
  let wake = () => {};
  socket.on('message', (data, binary) => (inbox.push(binary ? { type: 'piece' } : JSON.parse(data)), wake()));
  socket.on('close', () => wake()).on('error', () => {});
  await once(socket, 'open');
  const send = (message) => socket.send(JSON.stringify(message));
  async function next(type) {
    for (;;) {
      while (inbox.length > 0) {
        const message = inbox.shift();
        if (message.type === type) return message;
      }
      if (socket.readyState === WebSocket.CLOSED) return undefined;
      await new Promise((resolve) => (wake = resolve));
    }
  }
  send({ type: 'hello', protocol: 1, peer });
  return { socket, send, next, welcome: await next('welcome') };
}

async function upload(peer, bytes) {
  const file = createHash('sha256').update(bytes).digest('hex');
  const hex = (number) => number.toString(16).padStart(16, '0');
  peer.send({ type: 'offer', file, size: bytes.length });
  peer.socket.send(Buffer.concat([Buffer.from(`F${file}${hex(bytes.length)}${hex(0)}`), bytes]));
  await peer.next('done');
  return file;
}

const newScene = () => path.join(temporaryFolder(), 'stage.tpscene');
const addition = (number, more = {}) => ({ path: ['objects', `o${number}`], to: { name: `o${number}`, ...more } });

test('killing the server at 200 moments loses no confirmed edit, and the scene always opens', async () => {
  const scene = newScene();
  const alone = newScene();
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  let confirmed = 0;
  let recoveries = 0;
  for (let round = 0; round < 200; round++) {
    const server = await serve(scene, '--save-every', '0.001');
    const peer = await join(server.link, 'writer');
    const { document, number: last } = peer.welcome;
    assert.ok(last >= confirmed, `round ${round}: edit ${confirmed} was confirmed, and the server has ${last}`);
    assert.equal(document.settings.count ?? 0, last);
    assert.equal(Object.keys(document.objects).length, Math.floor(last / 20));

    const killed = sleep(random() * 50).then(() => server.stop('SIGKILL'));
    for (let number = last + 1; ; number++) {
      // Each edit holds only if all before it were made, and made once.
      const steps = [{ path: ['settings', 'count'], from: number - 1 || undefined, to: number }];
      if (number % 20 === 0) {
        const bytes = Buffer.from(`${round} ${number} `.repeat(50));
        const model = await upload(peer, bytes);
        steps.push({ path: ['files', model], to: { name: 'm.glb', kind: 'model', size: bytes.length } }, addition(number, { model }));
      }
      peer.send({ type: 'edit', number, steps });
      if (!(await peer.next('accepted'))) break;
      confirmed = number;
    }
    await killed;
    fs.copyFileSync(scene, alone);
    if ((JSON.parse(sinew('scene', 'show', alone, '--json')).settings.count ?? 0) < confirmed) recoveries++;
  }
  assert.equal(JSON.parse(sinew('scene', 'show', scene, '--json')).settings.count >= confirmed, true);
  assert.ok(confirmed > 400 && recoveries > 20, `${confirmed} edits, and ${recoveries} rounds that needed the journal`);
  run('python3', ['-m', 'zipfile', '--test', scene]);
  console.log(`${confirmed} edits confirmed; ${recoveries} rounds needed the journal`);
});

test('a disk that takes no more gives an error and keeps the old file', () => {
  const scene = newScene();
  sinew('scene', 'new', scene);
  const before = fs.readFileSync(scene);
  const command = JSON.stringify({ command: 'add_object', model: 'builtin:mannequin' });
  const limited = 'trap "" XFSZ; ulimit -f 16; exec "$@"';
  const result = spawnSync('sh', ['-c', limited, 'sh', program, 'scene', 'apply', scene, command], { encoding: 'utf8' });
  assert.equal(result.status, 1);
  assert.match(result.stderr, /stage\.tpscene: it cannot be written/);
  assert.deepEqual(fs.readFileSync(scene), before);
  assert.deepEqual(fs.readdirSync(path.dirname(scene)), ['stage.tpscene', 'stage.tpscene.journal']);
  assert.deepEqual(JSON.parse(sinew('scene', 'show', scene, '--json')).objects, {});
});

test('the server wants its token, its own name and its own origin, and serves only its folder', async () => {
  const scene = newScene();
  const folder = path.join(path.dirname(scene), 'site');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'index.html'), 'editor');
  fs.writeFileSync(path.join(folder, 'a b.wasm'), 'code');
  fs.symlinkSync(scene, path.join(folder, 'link.txt'));
  const server = await serve(scene, '--files', folder, '--public-url', 'https://scenes.example');
  const token = new URL(server.link).pathname;
  await server.stop('SIGTERM');
  assert.match(server.link, /^https:\/\/scenes\.example\/[0-9a-f]{32}\/$/);

  const { link } = await serve(scene, '--files', folder);
  const { hostname, port, pathname, origin } = new URL(link);
  assert.equal(hostname, '127.0.0.1');
  const get = async (target, headers = {}) => {
    const [response] = await once(http.get({ hostname, port, path: target, headers }), 'response');
    return `${response.statusCode} ${response.headers['content-type']} ${(await response.toArray()).join('')}`;
  };
  assert.match(await get(pathname, { origin }), /^200 text\/html.* editor$/);
  assert.equal(await get(`${pathname}a%20b.wasm?v=1`), '200 application/wasm code');
  for (const target of ['/', '/index.html', '/scene', token]) assert.match(await get(target), /^403/);
  assert.match(await get(pathname, { host: 'other.example' }), /^403/);
  for (const name of ['../stage.tpscene', '%2e%2e/stage.tpscene', 'link.txt']) assert.match(await get(pathname + name), /^404/);
  const foreign = new WebSocket(`ws://${hostname}:${port}${pathname}scene`, { origin: 'http://other.example' });
  assert.match((await once(foreign, 'error'))[0].message, /403/);
});

test('peers that are slow, rude or too many are dropped, and the others go on', async () => {
  const scene = newScene();
  const server = await serve(scene, '--most-peers', '4');
  const [writer, reader, slow, rude] = await Promise.all(['a', 'b', 'c', 'd'].map((name) => join(server.link, name)));
  await assert.rejects(join(server.link, 'fifth'), /503/);
  assert.match(spawnSync(program, ['scene', 'apply', scene, 'undo'], { encoding: 'utf8' }).stderr, /another program/);

  rude.socket.send('nonsense');
  assert.match((await rude.next('dropped')).cause, /not valid JSON/);
  await rude.next('nothing');
  const large = await join(server.link, 'large');
  large.socket.send(' '.repeat(5 << 20));
  assert.equal(await large.next('welcome'), undefined);

  slow.socket.pause();
  const count = 40;
  for (let number = 1; number <= count; number++) {
    writer.send({ type: 'edit', number, steps: [{ path: ['settings', 'name'], to: String(number).padEnd(1 << 20), blind: true }] });
    assert.equal((await writer.next('accepted')).number, number);
    assert.equal(Number((await reader.next('edit')).steps[0].to), number);
  }
  slow.socket.resume();
  let heard = 0;
  while (heard < count && (await slow.next('edit'))) heard++;
  assert.ok(heard < count);

  assert.deepEqual(await server.stop('SIGINT'), [0, null]);
  fs.rmSync(`${scene}.journal`, { recursive: true });
  assert.equal(Number(JSON.parse(sinew('scene', 'show', scene, '--json')).settings.name), count);
});
