// The runtime beside ozz-animation, where $OZZ_ROOT names an installed copy, and three.js.
// `--chart FILE` also draws the figures as SVG.
import fs from 'node:fs';
import os from 'node:os';
import { corpus, program, run } from '../support/measure.js';
import { followOzzRoot } from '../support/ozz.js';
import { printTable, report, rounded, wantsJson, type Figure } from '../support/report.js';
import { chart } from './chart.js';
import { timeThree, type Pose } from './three_peer.js';

interface Case {
  name: string;
  rig: string;
  sinew_ns: number;
  sinew_avx2_ns: number | null;
  /** With the best of its settings. */
  ozz_ns: number | null;
  ozz_default_ns: number | null;
  threejs_ns: number | null;
}

/** What runtime_bench prints. */
interface Measured {
  target: string;
  cases: Omit<Case, 'rig' | 'threejs_ns'>[];
  crowds: { characters: number; threads: number; sinew_ns: number }[];
  fitted_ns: number;
  sinew_bytes: number;
  worst_error_mm: number;
  ozz_bytes: number | null;
  walk: Pose;
  blend: Pose;
}

type RigFigures = Omit<Measured, 'cases' | 'walk' | 'blend'> & { rig: string };

const rigs = [
  { rig: 'Knight', file: 'characters/kaykit/Knight.glb', clips: ['Idle', 'Walking_A', 'Running_A'] },
  {
    rig: 'ual1',
    file: 'characters/quaternius/ual1/AnimationLibrary_Godot_Standard.gltf',
    clips: ['Idle_Loop', 'Walk_Loop', 'Jog_Fwd_Loop'],
  },
];

/** Times as fast as ozz, with AVX-512 and with AVX2. */
const targets: Record<string, number[]> = { 'one-clip': [4, 2.5], blend: [8, 5], seek: [10, 6], crowd: [12, 7], skin: [2, 1.5] };

function speedUps(one: Case, hasAvx512: boolean): { set: string; value: number; target: number }[] {
  const times = [hasAvx512 ? one.sinew_ns : null, one.sinew_avx2_ns];
  return ['AVX-512', 'AVX2'].flatMap((set, i) => {
    const [ns, target] = [times[i], targets[one.name]?.[i]];
    return ns && target && one.ozz_ns ? [{ set, value: one.ozz_ns / ns, target }] : [];
  });
}

function rigFigures({ rig, crowds, fitted_ns, sinew_bytes, ozz_bytes, worst_error_mm }: RigFigures): Figure[] {
  const alone = crowds.filter(({ threads }) => threads === 1).map(({ sinew_ns }) => sinew_ns);
  const pairs = crowds.filter(({ threads }) => threads === 2);
  const oneThread = (count: number): number => crowds.find(({ characters }) => characters === count)?.sinew_ns ?? NaN;
  return [
    {
      name: `${rig}, 100 to 100,000 characters`,
      value: Math.max(...alone) / Math.min(...alone),
      unit: 'times the cost each',
      atMost: 2,
      detail: `${alone.map(rounded).join(', ')} ns`,
    },
    ...pairs.map(({ characters, sinew_ns }) => ({
      name: `${rig}, two threads on ${characters.toLocaleString('en')}`,
      value: oneThread(characters) / sinew_ns,
      unit: 'times as fast as one',
      atLeast: 1.8,
    })),
    { name: `${rig}, one-clip in the humanoid form`, value: fitted_ns, unit: 'ns' },
    {
      name: `${rig}, all clips`,
      value: sinew_bytes,
      unit: 'bytes',
      atMost: ozz_bytes ?? undefined,
      detail: `worst error ${rounded(worst_error_mm)} mm`,
    },
  ];
}

followOzzRoot('runtime_bench');
const cases: Case[] = [];
const figures: RigFigures[] = [];
for (const { rig, file, clips } of rigs) {
  const { cases: timed, walk, blend, ...rest } = JSON.parse(run(program('runtime_bench'), [corpus(file), ...clips])) as Measured;
  const three = await timeThree(corpus(file), clips, walk, blend);
  cases.push(...timed.map((one) => ({ ...one, rig, threejs_ns: three[one.name] ?? null })));
  figures.push({ rig, ...rest });
}
const hasAvx512 = figures.every(({ target }) => target.startsWith('AVX3'));
const compared = cases.map((one) => ({ label: `${one.name}, ${one.rig}`, bars: speedUps(one, hasAvx512) }));

if (wantsJson) {
  console.log(JSON.stringify({ processor: os.cpus()[0]?.model, cases, rigs: figures }, null, 2));
} else {
  const against = compared.flatMap(({ label, bars }) =>
    bars.map(({ set, value, target }) => ({ name: `${label}, ${set}`, value, unit: 'times as fast as ozz', atLeast: target })),
  );
  report('Runtime', [...against, ...figures.flatMap(rigFigures)]);
  const cell = (ns: number | null): string => (ns === null ? '-' : rounded(ns));
  console.log('\nNanoseconds a character, or for skin a vertex');
  printTable([
    ['', 'Sinew', 'Sinew, AVX2', 'ozz, best', 'ozz, default', 'three.js'],
    ...cases.map(({ name, rig, sinew_ns, sinew_avx2_ns, ozz_ns, ozz_default_ns, threejs_ns }) => [
      `${name}, ${rig}`,
      ...[sinew_ns, sinew_avx2_ns, ozz_ns, ozz_default_ns, threejs_ns].map(cell),
    ]),
  ]);
  if (against.length === 0) console.log('Set OZZ_ROOT to an installed ozz-animation to compare with it.');
}

if (process.argv.includes('--chart')) {
  const file = process.argv[process.argv.indexOf('--chart') + 1];
  const series = compared[0]?.bars.map(({ set }) => set) ?? [];
  if (file === undefined || series.length === 0) {
    console.error('--chart needs the name of a file, and OZZ_ROOT.');
    process.exit(2);
  }
  fs.writeFileSync(file, chart(series, compared));
}
