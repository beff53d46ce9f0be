// Automatic weights and skeletons beside the artists', Blender's and the nearest bone's; then speed and memory.
import fs from 'node:fs';
import path from 'node:path';
import { corpus, inBlender, program, run, temporaryFolder } from '../support/measure.js';
import { printTable, report, rounded, wantsJson, type Figure } from '../support/report.js';

interface Weights {
  humanoid: boolean;
  sinew: number;
  blender: number;
  nearest: number;
  blenderUnweighted: number;
  stirred: number;
}

interface Skeleton {
  offsets?: Record<string, number[]>;
  fingers?: number;
}

interface Dab {
  touched: number;
  seconds: number;
}

interface Dense {
  vertices: number;
  seconds: number;
  peakBytes: number;
  smallDab: Dab;
  largeDab: Dab;
}

const folder = temporaryFolder();
const bench = (...words: string[]): unknown => JSON.parse(run(program('rigging_bench'), words));
const blenderSeconds = (scenes: string[]): number[] => inBlender('bench/rigging/blender_weights.py', scenes) as number[];
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

const modelsIn = (below: string): string[] =>
  fs
    .readdirSync(corpus(below), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(glb|gltf|vrm|fbx)$/.test(name))
    .sort()
    .map((name) => path.join(corpus(below), name));

function isSkinned(model: string): boolean {
  const { bones } = JSON.parse(run(program('sinew'), ['rig', 'bones', model, '--json'])) as { bones: { vertices: number }[] };
  return bones.some(({ vertices }) => vertices > 0);
}

function weightFigures(): Figure[] {
  const models = [...modelsIn('characters'), ...modelsIn('nonhumanoid')].filter(isSkinned);
  blenderSeconds(bench('scenes', folder, ...models) as string[]);
  const motions = corpus('characters/quaternius/ual1/AnimationLibrary_Godot_Standard.gltf');
  const all = bench('weights', folder, motions, ...models) as Weights[];
  if (!wantsJson) {
    const rows = all.map((row, i) => [path.basename(models[i] ?? ''), ...[row.sinew, row.blender, row.nearest].map((error) => error.toFixed(2)), `${row.blenderUnweighted.toFixed(0)}%`]);
    printTable([['Weights, % of height off', 'Sinew', 'Blender', 'Nearest bone', 'Unweighted in Blender'], ...rows]);
  }
  const humanoids = all.filter((row) => row.humanoid);
  const against = (peer: 'blender' | 'nearest', name: string): Figure => {
    const [own, other] = [mean(humanoids.map((row) => row.sinew)), mean(humanoids.map((row) => row[peer]))];
    const wins = humanoids.filter((row) => row.sinew < row[peer]).length;
    const detail = `${rounded(own)}% and ${rounded(other)}% of height; nearer on ${String(wins)} of ${String(humanoids.length)}`;
    return { name: `Weights, against ${name}`, value: own / other, unit: 'times as far', atMost: 0.75, detail };
  };
  const stirred = all.reduce((sum, row) => sum + row.stirred, 0);
  return [against('blender', 'Blender'), against('nearest', 'the nearest bone'), { name: 'Moved by the other leg', value: stirred, unit: 'shin vertices', atMost: 0 }];
}

function skeletonFigure(): Figure {
  const models = modelsIn('characters');
  const all = bench('skeletons', ...models) as Skeleton[];
  const errors = all.map(({ offsets }) => (offsets ? mean(Object.values(offsets).map((offset) => Math.hypot(...offset))) : Infinity));
  if (!wantsJson) {
    const rows = errors.map((error, i) => [path.basename(models[i] ?? ''), error === Infinity ? 'refused' : error.toFixed(1), String(all[i]?.fingers ?? '')]);
    printTable([[], ['Joints, % of height off', 'Mean', 'Fingers'], ...rows]);
  }
  const near = errors.filter((error) => error <= 3).length;
  return { name: 'Skeletons within 3% of height', value: (100 * near) / all.length, unit: '%', atLeast: 80, detail: `${String(near)} of ${String(all.length)}` };
}

function speedFigures(): Figure[] {
  const model = corpus('characters/pab/arnaud.fbx');
  const scene = path.join(folder, 'dense.txt');
  const dense = bench('dense', model, '100000', scene) as Dense;
  const [blender = NaN] = blenderSeconds([scene]);
  const huge = bench('dense', model, '1000000') as Dense;
  const eachNs = ({ seconds, touched }: Dab): number => (seconds / touched) * 1e9;
  const dabs = (name: string, a: Dab, b: Dab): Figure => ({
    name,
    value: eachNs(a) / eachNs(b),
    unit: 'times the time a vertex',
    atMost: 2,
    detail: `${rounded(eachNs(a))} and ${rounded(eachNs(b))} ns`,
  });
  return [
    {
      name: `Weights for ${String(dense.vertices)} vertices, against Blender`,
      value: blender / dense.seconds,
      unit: 'times as fast',
      atLeast: 5,
      detail: `${rounded(dense.seconds)} and ${rounded(blender)} s`,
    },
    { name: `Weights for ${String(huge.vertices)} vertices`, value: huge.peakBytes / 1e9, unit: 'GB', atMost: 2, detail: `${rounded(huge.seconds)} s` },
    dabs('A dab of 500 vertices, on ten times the mesh', huge.smallDab, dense.smallDab),
    dabs('A dab of 5,000 vertices, against 500', huge.largeDab, huge.smallDab),
  ];
}

report('Rigging', [...weightFigures(), skeletonFigure(), ...speedFigures()]);
