// Reading the corpus's FBX characters, beside Blender's importer.
import fs from 'node:fs';
import path from 'node:path';
import { corpus, inBlender, program, run } from '../support/measure.js';
import { type Figure, printTable, report, rounded, wantsJson } from '../support/report.js';

interface Reading {
  seconds: number;
  peakBytes: number;
  imageBytes: number;
}

const folder = corpus('characters');
const files = fs
  .readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.fbx'))
  .sort()
  .map((name) => path.join(folder, name));

const blenderSeconds = inBlender('bench/fbx/blender_import.py', files) as number[];
const rows = files.map((file, i) => {
  const ours = JSON.parse(run(program('fbx_bench'), [file])) as Reading;
  const bytes = fs.statSync(file).size;
  const blender = blenderSeconds[i];
  const memory = (ours.peakBytes - ours.imageBytes) / bytes;
  return { name: path.basename(file), bytes, ours: ours.seconds, blender, speed: blender / ours.seconds, memory };
});

const total = (key: 'ours' | 'blender'): number => rows.reduce((sum, row) => sum + row[key], 0);
const slowest = rows.reduce((a, b) => (b.speed < a.speed ? b : a));
const largest = rows.reduce((a, b) => (b.memory > a.memory ? b : a));
const detail = `${rounded(total('ours'))} s against ${rounded(total('blender'))} s`;
const figures: Figure[] = [
  { name: `Speed, all ${String(rows.length)} files`, value: total('blender') / total('ours'), unit: '× Blender', atLeast: 20, detail },
  { name: 'Speed, worst file', value: slowest.speed, unit: '× Blender', atLeast: 20, detail: slowest.name },
  { name: 'Peak memory, worst file', value: largest.memory, unit: '× its size', atMost: 10, detail: largest.name },
];

report('Reading FBX', figures);
if (!wantsJson) {
  console.log();
  printTable([
    ['File', 'kB', 'Sinew, ms', 'Blender, ms', 'Speed', 'Memory'],
    ...rows.map((row) => [row.name, ...[row.bytes / 1000, row.ours * 1000, row.blender * 1000, row.speed, row.memory].map(rounded)]),
  ]);
}
