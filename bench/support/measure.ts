// Running programs and timing them, for every suite.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. This file runs from build/bench-js/support. */
export const root = fileURLToPath(new URL('../../..', import.meta.url));

export const program = (name: string): string => path.join(root, 'build/bin', name);

/** A file of the test corpus. Ends the run if the corpus is missing. */
export function corpus(relative: string): string {
  const file = path.join(root, '../shared/corpus', relative);
  if (fs.existsSync(file)) return file;
  console.error(`${file} is missing. The benchmarks run on the corpus in ../shared.`);
  process.exit(1);
}

/** Gives the program's standard output. Throws unless it exits with 0. */
export const run = (file: string, words: string[]): string =>
  execFileSync(file, words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 30 });

/** Runs a Python script in Blender, and gives the JSON that it prints after "RESULT ". */
export function inBlender(script: string, words: string[]): unknown {
  const options = ['--background', '--factory-startup', '--python-exit-code', '1'];
  // Debian's Blender takes its modules from the first Python on the PATH, which must be Debian's.
  const searched = `PATH=/usr/bin:${process.env.PATH ?? ''}`;
  const output = run('env', [searched, 'blender', ...options, '--python', path.join(root, script), '--', ...words]);
  return JSON.parse(/^RESULT (.*)$/m.exec(output)?.[1] ?? '');
}

/** The shortest of several runs, which is the one that the rest of the machine disturbed least. */
export function bestSeconds(runs: number, work: () => void): number {
  let best = Infinity;
  for (let i = 0; i < runs; i++) {
    const start = performance.now();
    work();
    best = Math.min(best, performance.now() - start);
  }
  return best / 1000;
}

/** An empty folder that is removed when the run ends. */
export function temporaryFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sinew-bench-'));
  process.on('exit', () => {
    fs.rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}
