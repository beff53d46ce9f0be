// Each command on a usual file and on one ten times as large, and what a refusal costs.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { program, run, temporaryFolder } from '../support/measure.js';
import { report, rounded, type Figure } from '../support/report.js';
import { addHair, copyClip, Model, repeatClip, splitTriangles } from './growing.js';
import { writeRefusedFiles } from './refused.js';

/** In order: some read what an earlier one wrote. */
const commands = `
inspect in.glb
convert in.glb -o in.fbx
inspect in.fbx
convert in.glb -o out.usdz
clip extract in.glb --clip Walk -o in.bvh
inspect in.bvh
retarget builtin:brute in.glb -o out.glb
retarget in.glb builtin:jump -o out.glb
check in.glb
preview in.glb --clip Walk -o out.png
export in.glb --for unreal -o out.zip
bake in.glb --clip Walk --hand fist -o out.glb
clip info in.glb
clip extract in.glb -o clips/
clip loop in.glb -o out.glb
clip trim in.glb --clip Walk --start 0.2 -o out.glb
clip split in.glb --clip Walk --at 0.5 -o out.glb
clip join in.glb builtin:jump -o out.glb
clip inplace in.glb -o out.glb
clip moving in.glb --clip Walk -o out.glb
clip root in.glb -o out.glb
clip mirror in.glb -o out.glb
clip speed in.glb --factor 2 -o out.glb
clip resample in.glb --fps 24 -o out.glb
clip additive in.glb -o out.glb
clip reduce in.glb -o out.glb
clip pack in.glb -o out.clips
rig map in.glb
rig bones in.glb
rig pack in.glb -o out.rig
rig rename in.glb head top -o out.glb
rig move in.glb leftLowerLeg --by 0,0.02,0 -o out.glb
rig add in.glb hips tail --by 0,0,-0.1 -o out.glb
rig paint in.glb head --at 0,1.6,0.1 --radius 0.08 -o out.glb
rig delete in.glb leftToes -o out.glb
rig mirror in.glb --from left -o out.glb
rig spring in.glb head -o out.glb
rig weights in.glb -o out.glb
rig normalise in.glb -o out.glb
rig smooth in.glb -o out.glb
rig mirror-weights in.glb --from left -o out.glb
rig auto in.glb --replace -o out.glb
rig tpose in.glb -o out.glb
rig vrm in.glb --author Sinew -o out.vrm
rig simplify in.glb --triangles 5000 -o out.glb
rig replace in.glb builtin:brute -o out.glb
graph locomotion in.glb -o moving.glb
graph check moving.glb
graph run moving.glb --set speed=2 -o out.glb
scene new in.tpscene moving.glb
scene play in.tpscene --duration 2
scene export in.tpscene moving -o out.glb`
  .trim()
  .split('\n');

/** Each gives the two arguments of `grow`, whose results differ tenfold, or for triangles elevenfold. */
const ways = [
  { name: 'triangles', grow: splitTriangles, sizes: [3, 10] },
  { name: 'frames', grow: repeatClip, sizes: [56, 560] },
  { name: 'clips', grow: copyClip, sizes: [50, 500] },
  { name: 'joints', grow: addHair, sizes: [300, 3000] },
];

interface Cost {
  seconds: number;
  megabytes: number;
  message: string;
}

/** Seconds are those of all processors together. */
function costOf(words: string[], cwd: string): Cost {
  const options = { cwd, encoding: 'utf8', maxBuffer: 1 << 30, env: { ...process.env, SINEW_HOME: cwd } } as const;
  const { stderr, status } = spawnSync('/usr/bin/time', ['-f', '%U %S %M', program('sinew'), ...words], options);
  const [user = NaN, system = NaN, kilobytes = NaN] = (stderr.trim().split('\n').at(-1) ?? '').split(' ').map(Number);
  return { seconds: user + system, megabytes: kilobytes / 1000, message: status === 0 ? '' : stderr };
}

function costsOfAll(grow: (model: Model, size: number) => void, size: number): Cost[] {
  const folder = temporaryFolder();
  const file = path.join(folder, 'in.glb');
  run(program('sinew'), ['retarget', 'builtin:mannequin', 'builtin:walk', 'builtin:run', 'builtin:idle', '-o', file]);
  const model = new Model(file);
  grow(model, size);
  model.write(file);
  const costs = commands.map((command) => costOf(command.split(' '), folder));
  fs.rmSync(folder, { recursive: true });
  return costs;
}

// Below this, the clock's ticks would be most of a ratio.
const shortestSeconds = 0.05;

function growth(name: string, usual: Cost, large: Cost): Figure {
  const failure = usual.message || large.message;
  if (failure) throw new Error(`${name}: ${failure}`);
  const sizes = [usual, large].map((cost) => `${rounded(cost.seconds)} s and ${rounded(cost.megabytes)} MB`);
  return {
    name,
    value: Math.max(large.seconds / Math.max(usual.seconds, shortestSeconds), large.megabytes / usual.megabytes),
    unit: 'times the time or memory',
    atMost: 20,
    detail: sizes.join(', then '),
  };
}

function refusal(file: string): Figure[] {
  const { name: limit, base } = path.parse(file);
  const { seconds, megabytes, message } = costOf(['inspect', base], path.dirname(file));
  if (!message.includes(`"${limit}"`)) throw new Error(`${base} is not refused by its limit: ${message}`);
  return [
    { name: `Refusing ${base}, time`, value: seconds, unit: 's', atMost: 1 },
    { name: `Refusing ${base}, memory`, value: megabytes, unit: 'MB', atMost: 200 },
  ];
}

const figures = writeRefusedFiles(temporaryFolder()).flatMap(refusal);
for (const { name, grow, sizes } of ways) {
  const [usual = [], large = []] = sizes.map((size) => costsOfAll(grow, size));
  commands.forEach((command, i) => {
    if (usual[i] && large[i]) figures.push(growth(`${command.replace(/ -.*/, '')}, ${name}`, usual[i], large[i]));
  });
}
report('Large files', figures);
