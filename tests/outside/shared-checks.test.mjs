// The checks of ../shared/tools, which judge maps and fits on the corpus with code of their own.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { needsShared, root, shared } from './support.mjs';

const checks = [
  'check-maps.mjs',
  'check-retarget.mjs --fit plain',
  'check-retarget.mjs --fit feet',
  'check-retarget.mjs --fit full',
  'check-disguise.mjs --fit plain',
  'check-disguise.mjs --fit full',
];

for (const check of checks) {
  test(check, needsShared, (t) => {
    const [script, ...words] = check.split(' ');
    const { status, stdout, stderr } = spawnSync(process.execPath, [shared(`tools/${script}`), ...words], { cwd: root, encoding: 'utf8' });
    assert.equal(status, 0, stdout + stderr);
    t.diagnostic(stdout.trim().split('\n').at(-1));
  });
}
