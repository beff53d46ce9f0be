// Turning poses into keys, for the Animation window and for the viewport's handles.
import { effect, signal } from '@preact/signals';
import type { Command, Commands, Point, Rotation, Turn } from '@sinew-animation/sinew/studio';
import { freeName } from '../kit';
import { ask, pickedBone, run, scene, selected, sidePanel, tell } from '../state';
import type { Animatable, Timeline } from './answers';
import { clipSpeed, dragged, openClipName, pause, playhead, seek, unkeyed } from './playhead';

/** For the selected object, until another is selected. */
export const recording = signal(false);
/** For every object, and kept between visits. */
export const autoKey = signal(localStorage.getItem('sinew.auto-key') === 'true');

effect(() => localStorage.setItem('sinew.auto-key', String(autoKey.value)));
effect(() => {
  void selected.value;
  recording.value = false;
});

export const isKeying = (): boolean => recording.value || autoKey.value;

/** The Skeleton panel has the viewport to itself, so it closes for the handles to show. */
export function makeRoomForPosing(): void {
  sidePanel.value = 'inspector';
}

/** The playhead as keys of IK and hands count time: at the speed that the object plays the clip. */
export const posingTime = (): number => playhead.value / clipSpeed.value;

/** Values of a node, relative to its parent. */
export interface NodePose {
  node: number;
  rot?: Rotation;
  pos?: Point;
}

type Key = Commands['set_keys']['keys'][number];

const toTurn = ({ node, rot, pos }: NodePose): Turn => ({ node, rotation: rot, translation: pos, replace: true });

/** Pauses, and shows these values over the clip while they are dragged. Null ends the drag. */
export function showPose(object: string, poses: readonly NodePose[] | null): void {
  if (object !== selected.value) return;
  if (poses) void pause();
  dragged.value = poses?.map(toTurn) ?? [];
}

/** Keys these values at the playhead; or with Record and Auto Key off, keeps them until Key is pressed. */
export async function keyPose(object: string, poses: readonly NodePose[]): Promise<void> {
  if (object !== selected.value) return;
  const paused = pause();
  const turns = poses.map(toTurn);
  unkeyed.value = [...unkeyed.value, ...turns];
  await paused;
  // Pausing may have moved the playhead onto a frame, which forgets what is not keyed.
  unkeyed.value = [...new Set([...unkeyed.value, ...turns])];
  if (isKeying()) await keyNow(object);
}

export function freeClipName(object: string, stem: string): string {
  return freeName(stem, Object.keys(scene.value.objects[object]?.clips ?? {}));
}

export const NEW_CLIP_SECONDS = 2;

/** A clip of the rest pose, which then plays. */
async function newClipCommands(object: string, clip: string, seconds: number, loop = true): Promise<Command[]> {
  const { body } = await ask<Animatable>({ question: 'animatable', object });
  return [
    { command: 'set_keys', object, clip, keys: [0, seconds].map((t) => ({ node: `#${body}`, t })) },
    { command: 'set_clip', object, clip, loop },
    { command: 'play_clip', object, clip },
  ];
}

/** The name of the open clip, with the commands that make one if there is none. */
export async function clipToKey(object: string): Promise<{ clip: string; making: Command[] }> {
  if (openClipName.value !== undefined) return { clip: openClipName.value, making: [] };
  const clip = freeClipName(object, 'New clip');
  return { clip, making: await newClipCommands(object, clip, NEW_CLIP_SECONDS) };
}

/** Keys what has been posed; or else the picked bone, or every bone that has keys, as it stands. */
export async function keyNow(object: string): Promise<void> {
  await pause();
  const [t, turns] = [playhead.value, unkeyed.value];
  const { clip, making } = await clipToKey(object);
  const rows = making.length > 0 ? [] : (await ask<Timeline>({ question: 'timeline', object, clip })).rows;
  const animated = rows.map((row) => row.node);
  const standing = pickedBone.value === null ? animated : [pickedBone.value];
  const posed: readonly Turn[] = turns.length > 0 ? turns : standing.map((node) => ({ node }));
  if (posed.length === 0) return tell('Pose or pick a bone first. Rig ▸ Expose Bones shows them.');

  // A lone key holds all through a clip, so a bone's first comes with one at the start.
  const newcomers = posed.filter(({ node }) => t > 0 && !animated.includes(Number(node)));
  const keys: Key[] = [
    ...newcomers.map(({ node }) => ({ node: `#${node}`, t: 0 })),
    ...posed.map(({ node, rotation, translation }) => ({ node: `#${node}`, t, rot: rotation, pos: translation })),
  ];
  if (await run([...making, { command: 'set_keys', object, clip, keys }], 'Keying'))
    unkeyed.value = unkeyed.value.filter((turn) => !turns.includes(turn));
}

export async function makeClip(object: string, clip: string, seconds: number, loop: boolean): Promise<boolean> {
  const made = await run(await newClipCommands(object, clip, seconds, loop), 'Making a clip');
  if (made) seek(0);
  return made !== null;
}
