// The timeline's rows, and the commands that move, paste and delete their keys.
import type { Command, SceneObject } from '@sinew-animation/sinew/studio';
import { type Posing, type PosingKey, posingOf } from '../posing/keys';
import type { OpenClip } from './answers';
import { type KeyRow, type KeySelection, NO_KEYS, SAME_TIME_S } from './key-selection';

const POSING_ROWS = [
  { label: 'Left hand IK', group: 'limbs', part: 'leftHand' },
  { label: 'Right hand IK', group: 'limbs', part: 'rightHand' },
  { label: 'Left foot IK', group: 'limbs', part: 'leftFoot' },
  { label: 'Right foot IK', group: 'limbs', part: 'rightFoot' },
  { label: 'Look', group: null, part: 'look' },
  { label: 'Left fingers', group: 'hands', part: 'left' },
  { label: 'Right fingers', group: 'hands', part: 'right' },
] as const;

function listsIn(posing: Posing, group: 'limbs' | 'hands' | null): Record<string, PosingKey[] | undefined> {
  return (group ? posing[group] : (posing as Record<'look', PosingKey[]>)) ?? {};
}

const speedOf = (object: SceneObject, clip: OpenClip) => object.clips?.[clip.name]?.speed ?? 1;

export function rowsOf(object: SceneObject, clip: OpenClip): KeyRow[] {
  const posed = POSING_ROWS.map(({ label, group, part }) => {
    const keys = listsIn(posingOf(object), group)[part] ?? [];
    return { id: label, label, times: keys.map(({ t = 0 }) => t * speedOf(object, clip)) };
  });
  const bones = clip.timeline.rows.map(({ node, name, times }) => ({
    id: `#${node}`,
    label: name,
    times: [...times],
    node,
  }));
  return [...posed.filter((row) => row.times.length > 0), ...bones];
}

/** Keys of IK and hands by row. Their times are the clip's own, as the rows' are. */
export type ChosenPosing = ReadonlyMap<string, PosingKey[]>;

export function chosenPosing(object: SceneObject, clip: OpenClip, selection: KeySelection): ChosenPosing {
  const lists = POSING_ROWS.map(({ label, group, part }) => {
    const keys = listsIn(posingOf(object), group)[part] ?? [];
    const inClip = keys.map((key) => ({ ...key, t: (key.t ?? 0) * speedOf(object, clip) }));
    return [label, inClip.filter(({ t }) => selection.get(label)?.has(t))] as const;
  });
  return new Map(lists.filter(([, keys]) => keys.length > 0));
}

/** Takes the keys of `removed` away, and lays `added` over the rest, so many seconds later. */
function posingCommand(
  object: SceneObject,
  clip: OpenClip,
  removed: KeySelection,
  added: ChosenPosing,
  by: number,
): Command {
  const speed = speedOf(object, clip);
  const posing = structuredClone(posingOf(object));
  for (const { label, group, part } of POSING_ROWS) {
    if (!removed.has(label) && !added.has(label)) continue;
    if (group) posing[group] ??= {};
    const lists = listsIn(posing, group);
    const fresh = (added.get(label) ?? []).map((key) => ({ ...key, t: Math.max(0, (key.t ?? 0) + by) / speed }));
    const stays = ({ t = 0 }: PosingKey) =>
      !removed.get(label)?.has(t * speed) && !fresh.some((key) => Math.abs(key.t - t) < SAME_TIME_S);
    const keys = [...(lists[part] ?? []).filter(stays), ...fresh];
    lists[part] = keys.length > 0 ? keys.sort((a, b) => (a.t ?? 0) - (b.t ?? 0)) : undefined;
  }
  return { command: 'set_posing', object: clip.object, clip: clip.name, posing };
}

export function pastePosingCommands(object: SceneObject, clip: OpenClip, keys: ChosenPosing, by: number): Command[] {
  return keys.size > 0 ? [posingCommand(object, clip, NO_KEYS, keys, by)] : [];
}

/** Moves the chosen keys by so many seconds, or with null, deletes them. */
export function keyCommands(object: SceneObject, clip: OpenClip, selection: KeySelection, by: number | null) {
  const keys = [...selection]
    .filter(([row]) => row.startsWith('#'))
    .map(([node, times]) => ({ node, times: [...times] }));
  const target = { object: clip.object, clip: clip.name, keys };
  const commands: Command[] = [];
  if (keys.length > 0)
    commands.push(by === null ? { command: 'delete_keys', ...target } : { command: 'move_keys', ...target, by });
  if (keys.length < selection.size) {
    const moved = chosenPosing(object, clip, by === null ? NO_KEYS : selection);
    commands.push(posingCommand(object, clip, selection, moved, by ?? 0));
  }
  return commands;
}
