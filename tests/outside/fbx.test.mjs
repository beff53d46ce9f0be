// Every FBX of the corpus has the poses that ufbx gives it, also after Sinew has written it again.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { needsShared, root, shared } from './support.mjs';

for (const words of [[], ['--round-trip']]) {
  test(['check-fbx.mjs', ...words].join(' '), needsShared, () => {
    const ran = spawnSync(process.execPath, [shared('tools/check-fbx.mjs'), ...words], { cwd: root, encoding: 'utf8' });
    assert.equal(ran.status, 0, ran.stdout + ran.stderr);
  });
}
