// The packs that come with Sinew, installed from the corpus's copies of their sources.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { before, describe, test } from 'node:test';

import { corpus, needsShared, sinew, temporaryFolder } from './support.mjs';

const folder = temporaryFolder();
process.env.SINEW_HOME = path.join(folder, 'home');
const answer = (...words) => JSON.parse(sinew(...words, '--json'));
const pack = (name) => answer('pack', 'list', name).packs[0];

describe('the kits', needsShared, () => {
  before(() => sinew('pack', 'install', 'characters-kit', 'motion-kit', '--from', corpus('')));

  test('pin each source to the address, size and licence that the manifest has for its checksum', () => {
    const rows = fs.readFileSync(corpus('MANIFEST.tsv'), 'utf8').split('\n').map((line) => line.split('\t'));
    for (const source of [...pack('characters-kit').sources, ...pack('motion-kit').sources]) {
      const [, bytes, , licence, , origin] = rows.find((row) => row[2] === source.sha256);
      const [, repository, commit, file] = origin.match(/^(\S+)@(\w+):(.+)$/);
      assert.equal(decodeURI(source.url), `https://raw.githubusercontent.com/${repository}/${commit}/${file}`);
      assert.equal(source.bytes, Number(bytes));
      assert.match(licence, /^CC0/);
    }
  });

  test('hold ten characters, and clips of every category', () => {
    assert.equal(pack('characters-kit').items.length, 10);
    const { items } = pack('motion-kit');
    assert.ok(items.length >= 87);
    for (const category of ['locomotion', 'jumps', 'sitting', 'swimming', 'combat', 'interactions'])
      assert.ok(items.some((item) => item.category === category), category);
  });

  test('pass the lint with every file read', () => {
    const counts = answer('pack', 'lint').packs.map(({ name, files, faults }) => [name, files, faults]);
    assert.deepEqual(counts, ['characters-kit', 'motion-kit'].map((name) => [name, pack(name).items.length, 0]));
  });

  test('play every clip on every character with no NaN and no flip', () => {
    const result = answer('retarget', 'pack:characters-kit', 'pack:motion-kit', '-o', `${folder}/out/`, '--fit', 'full');
    const fits = result.outputs.flatMap(({ character, clips }) => clips.map((clip) => ({ character, ...clip })));
    assert.equal(fits.length, pack('characters-kit').items.length * pack('motion-kit').items.length);
    const faulty = fits.filter(({ figures }) => figures.nan !== 0 || figures.flips !== 0);
    assert.deepEqual(faulty.map(({ character, name }) => `${name} on ${path.basename(character)}`), []);
  });
});
