// Fitting beside three.js, and the whole command beside Blender.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { bestSeconds, corpus, inBlender, program, run, temporaryFolder } from '../support/measure.js';
import { report, rounded, type Figure } from '../support/report.js';
import { timeThree, type FitTime } from './three_peer.js';

const folder = temporaryFolder();
const character = corpus('characters/100avatars/witch.vrm');
const library = corpus('characters/quaternius/ual1/AnimationLibrary_Godot_Standard.gltf');
const capture = corpus('clips/bvh/rokoko_dance.bvh');

function timeSinew(fit: string, seconds: number, ...saveAs: string[]): FitTime & { bytes: number } {
  const printed = run(program('retarget_bench'), [character, capture, fit, String(seconds), ...saveAs]);
  return JSON.parse(printed) as FitTime & { bytes: number };
}

const perFrameUs = ({ seconds, frames }: FitTime): number => (seconds / frames) * 1e6;
const perBoneNs = (time: FitTime): number => (perFrameUs(time) / time.bones) * 1000;

async function fitFigures(): Promise<Figure[]> {
  const take = path.join(folder, 'take.glb');
  const plain = timeSinew('plain', 60, take);
  const [full, long] = [timeSinew('full', 60), timeSinew('full', 600)];
  const three = await timeThree(character, take);
  return [
    {
      name: 'Plain fit, against retargetClip',
      value: perBoneNs(three) / perBoneNs(plain),
      unit: 'times as fast',
      atLeast: 30,
      detail: `${rounded(perBoneNs(plain))} and ${rounded(perBoneNs(three))} ns a frame and bone`,
    },
    {
      name: 'Full fit, against retargetClip',
      value: three.seconds / full.seconds,
      unit: 'times as fast',
      atLeast: 1,
      detail: `${rounded(perFrameUs(full))} and ${rounded(perFrameUs(three))} µs a frame`,
    },
    { name: 'Full fit, ten minutes against one', value: long.seconds / full.seconds, unit: 'times the time', atMost: 12 },
    {
      name: 'Full fit, ten minutes against one',
      value: long.bytes / full.bytes,
      unit: 'times the memory',
      atMost: 12,
      detail: `${rounded(long.bytes / 1e6)} and ${rounded(full.bytes / 1e6)} MB`,
    },
  ];
}

function commandFigures(fit: string, blenderSeconds: number): Figure[] {
  const words = ['retarget', character, library, '--fit', fit, '-o', path.join(folder, 'out.vrm')];
  const seconds = bestSeconds(5, () => run(program('sinew'), words));
  const peakKb = spawnSync('time', ['-f', '%M', program('sinew'), ...words], { encoding: 'utf8' }).stderr.trim().split('\n').at(-1);
  return [
    {
      name: `46 clips on a VRM, ${fit} fit, against Blender`,
      value: blenderSeconds / seconds,
      unit: 'times as fast',
      atLeast: 50,
      detail: `${rounded(seconds)} and ${rounded(blenderSeconds)} s`,
    },
    { name: `46 clips on a VRM, ${fit} fit`, value: Number(peakKb) / 1000, unit: 'MB at most', atMost: 200 },
  ];
}

const blenderSeconds = inBlender('bench/retarget/round_trip.py', [library, path.join(folder, 'blender.glb')]) as number;
report('Retargeting', [...(await fitFigures()), ...['plain', 'full'].flatMap((fit) => commandFigures(fit, blenderSeconds))]);
