// Copying keys, and pasting them at the playhead of any clip of the same model.
import { signal } from '@preact/signals';
import type { Command, Commands, SceneObject, WorkOptions } from '@sinew-animation/sinew/studio';
import { countOf } from '../kit';
import { ask, attempt, run, studio, tell } from '../state';
import type { OpenClip } from './answers';
import { type ChosenPosing, chosenPosing, pastePosingCommands } from './key-rows';
import { countKeys, earliest, type KeyRow, type KeySelection, shifted } from './key-selection';
import type { NodePose } from './keying';
import { holdAsBefore, pause, playhead } from './playhead';

type Place = { node: number; t: number };
type BoneKey = Place & Required<NodePose>;

interface Copied {
  model?: string;
  selection: KeySelection;
  bones: BoneKey[];
  posing: ChosenPosing;
}

export const copiedKeys = signal<Copied | null>(null);
let copying: Promise<unknown> = Promise.resolve();

const KEYS_AT_ONCE = 200;
const SAME_PLACE = 1e-6;

/**
 * The clip's own values, read from held poses. The calls are made in one go, so no frame is drawn between them.
 * The preview takes off the speed and the travel that the object gives the clip.
 */
function valuesAt(object: SceneObject, clip: OpenClip, places: Place[]): Promise<BoneKey[]> {
  const { speed = 1, motion } = object.clips?.[clip.name] ?? {};
  const isAltered = speed !== 1 || motion !== undefined;
  const own = { speed: 1, motion: motion && (clip.timeline.in_place ? 'inplace' : 'moving') } as const;
  const calls: Promise<void>[] = [];
  if (isAltered) calls.push(studio.preview({ command: 'set_clip', object: clip.object, clip: clip.name, ...own }));
  const values = places.map(async ({ node, t }, index) => {
    const time = Math.min(t, clip.timeline.duration);
    if (t !== places[index - 1]?.t) calls.push(studio.hold(clip.object, { clip: clip.name, time, posing: false }));
    const { rot, pos } = await ask<Required<NodePose>>({ question: 'dragged_bone', object: clip.object, node });
    return { node, t, rot, pos };
  });
  if (isAltered) calls.push(studio.preview(null));
  holdAsBefore(clip.object);
  return Promise.all([Promise.all(values), ...calls]).then(([keys]) => keys);
}

async function readKeys(object: SceneObject, clip: OpenClip, places: Place[], { signal, onProgress }: WorkOptions) {
  const keys: BoneKey[] = [];
  for (let done = 0; done < places.length; done += KEYS_AT_ONCE) {
    if (signal?.aborted) return null;
    onProgress?.({ done, total: places.length, doing: '' });
    keys.push(...(await valuesAt(object, clip, places.slice(done, done + KEYS_AT_ONCE))));
  }
  return keys;
}

export function copyKeys(object: SceneObject, clip: OpenClip, rows: KeyRow[], selection: KeySelection): void {
  const places = rows
    .flatMap(({ id, node }) => (node === undefined ? [] : [...(selection.get(id) ?? [])].map((t) => ({ node, t }))))
    .sort((a, b) => a.t - b.t);
  copying = attempt('Copying keys', async (options) => {
    const bones = await readKeys(object, clip, places, options);
    if (!bones) return;
    copiedKeys.value = { model: object.model, selection, bones, posing: chosenPosing(object, clip, selection) };
    tell(`Copied ${countOf(countKeys(selection), 'key')}.`);
  });
}

/** `before` has the clip's values in the same places. A bone whose place stays as it is gets no keys for that. */
function boneCommands(clip: OpenClip, pasted: BoneKey[], before: BoneKey[]): Command[] {
  const isMoved = ({ pos }: BoneKey, index: number) =>
    pos.some((value, axis) => Math.abs(value - before[index].pos[axis]) > SAME_PLACE);
  const moved = new Set(pasted.filter(isMoved).map(({ node }) => node));
  const newcomers = new Set(pasted.map(({ node }) => node));
  for (const { node } of clip.timeline.rows) newcomers.delete(node);
  // A key with no values pins all that the clip moves of its bone. A bone's first comes with one at the start.
  const pins = [...[...newcomers].map((node) => ({ node, t: 0 })), ...pasted];
  const keys: Commands['set_keys']['keys'] = [
    ...pins.map(({ node, t }) => ({ node: `#${node}`, t })),
    ...pasted.map(({ node, t, rot, pos }) => ({ node: `#${node}`, t, rot, pos: moved.has(node) ? pos : undefined })),
  ];
  return keys.length > 0 ? [{ command: 'set_keys', object: clip.object, clip: clip.name, keys }] : [];
}

/** The earliest lands on the playhead. Gives the new keys, or null if there are none. */
export async function pasteKeys(object: SceneObject, clip: OpenClip): Promise<KeySelection | null> {
  await Promise.all([copying, pause()]);
  const copied = copiedKeys.value;
  if (!copied || copied.model !== object.model) {
    tell(copied ? 'The copied keys are for another model.' : 'Select keys and copy them first.');
    return null;
  }
  const by = playhead.value - earliest(copied.selection);
  const bones = copied.bones.map((key) => ({ ...key, t: Math.max(0, key.t + by) }));
  const before = await attempt('Pasting keys', (options) => readKeys(object, clip, bones, options));
  if (!before) return null;
  const commands = [...boneCommands(clip, bones, before), ...pastePosingCommands(object, clip, copied.posing, by)];
  return (await run(commands, 'Pasting keys')) && shifted(copied.selection, by);
}
