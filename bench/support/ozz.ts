// ozz-animation is compared where $OZZ_ROOT names an installed copy.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root, run } from './measure.js';

/** Links the program again if $OZZ_ROOT has changed since it was built. */
export function followOzzRoot(target: string): void {
  const build = path.join(root, 'build');
  const wanted = process.env.OZZ_ROOT ? path.resolve(process.env.OZZ_ROOT) : '';
  if (!fs.readFileSync(path.join(build, 'CMakeCache.txt'), 'utf8').includes(`\nSINEW_OZZ_ROOT:STRING=${wanted}\n`)) {
    run('cmake', [`-DSINEW_OZZ_ROOT:STRING=${wanted}`, build]);
  }
  run('cmake', ['--build', build, '--parallel', String(os.availableParallelism()), '--target', target]);
}
