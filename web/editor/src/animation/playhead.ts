// The playhead is on this screen alone. Until it is touched, it follows what the scene plays.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Hold, Turn } from '@sinew-animation/sinew/studio';
import { arrivals, ask, awaitedFile, dockTab, selected, selectedObject, studio, tell, toNotice } from '../state';
import { running } from '../viewport/state';
import type { Timeline } from './answers';

export const transport = signal<'following' | 'playing' | 'paused'>('following');
/** Seconds in the open clip, whatever speed the object plays it at. */
export const playhead = signal(0);
/** Bones that have been posed and not keyed. */
export const unkeyed = signal<readonly Turn[]>([]);
/** Bones that are being dragged. */
export const dragged = signal<readonly Turn[]>([]);
/** A pose of the selected object that comes before any other, as the Skeleton panel's rest pose does. */
export const overridingPose = signal<Hold | null>(null);

export const openClipName = computed(() => selectedObject.value?.playing);
const settings = computed(() =>
  openClipName.value === undefined ? undefined : selectedObject.value?.clips?.[openClipName.value],
);
export const clipSpeed = computed(() => settings.value?.speed ?? 1);

export function seek(time: number): void {
  batch(() => {
    transport.value = 'paused';
    if (time !== playhead.value) unkeyed.value = [];
    playhead.value = Math.max(0, time);
  });
}

export const frameAt = (time: number, { fps }: Timeline) => Math.round(time * fps);

/** The last frame is the clip's very end, which need not lie on the grid. */
export function timeOfFrame(frame: number, { fps, frames, duration }: Timeline): number {
  return frame === frames ? duration : frame / fps;
}

export function stepFrames(by: number, timeline: Timeline): void {
  seek(timeOfFrame(frameAt(playhead.value, timeline) + by, timeline));
}

export function togglePlaying(timeline: Timeline): void {
  if (transport.value !== 'paused') return stepFrames(0, timeline);
  batch(() => {
    if (playhead.value >= timeline.duration) playhead.value = 0;
    unkeyed.value = [];
    transport.value = 'playing';
  });
}

async function followScene(timeline: Timeline): Promise<void> {
  const phase = (await studio.state()).objects[selected.value ?? '']?.phase ?? 0;
  if (transport.value !== 'following') return;
  playhead.value = (settings.value?.loop ? phase % 1 : Math.min(phase, 1)) * timeline.duration;
}

function advance(seconds: number, { duration }: Timeline): void {
  const time = playhead.value + seconds * clipSpeed.value;
  if (time < duration) playhead.value = time;
  else if (settings.value?.loop && duration > 0) playhead.value = time % duration;
  else seek(duration);
}

/** Keeps the playhead moving until the function that this gives is called. */
export function runPlayhead(timeline: Timeline): () => void {
  let wanted = true;
  void (async () => {
    for (let before = performance.now(); wanted;) {
      if (transport.value === 'following') await followScene(timeline);
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      if (wanted && transport.value === 'playing') advance((now - before) / 1000, timeline);
      before = now;
    }
  })();
  return () => (wanted = false);
}

/** Stops on the frame that is shown, also while the Animation window is not. */
export async function pause(): Promise<void> {
  const [object, clip] = [selected.value, openClipName.value];
  if (transport.value === 'paused') return;
  const wasOnShow = dockTab.value === 'animation';
  dockTab.value = 'animation';
  if (clip === undefined) return seek(0);
  const timeline = await ask<Timeline>({ question: 'timeline', object, clip });
  if (!wasOnShow) await followScene(timeline);
  stepFrames(0, timeline);
}

function rewind(to: typeof transport.value): void {
  batch(() => {
    transport.value = to;
    playhead.value = 0;
    unkeyed.value = dragged.value = [];
  });
}

const isAtWork = computed(() => dockTab.value === 'animation' && !running.value);
const model = computed(() => selectedObject.value?.model);

effect(() => {
  void selected.value;
  if (isAtWork.value) return () => rewind('following');
});

// Another clip starts at its beginning, and another model has other bones.
effect(() => {
  void openClipName.value;
  void model.value;
  untracked(() => rewind(transport.value === 'paused' && openClipName.value !== undefined ? 'paused' : 'following'));
});

const heldPose = computed<Hold | null>(() => {
  if (running.value) return null;
  if (overridingPose.value || transport.value === 'following') return overridingPose.value;
  const turns = [...unkeyed.value, ...dragged.value];
  return { clip: openClipName.value, time: playhead.value / clipSpeed.value, posing: true, turns };
});

let held: string | null = null;

function hold(id: string, pose: Hold | null): void {
  studio.hold(id, pose).catch((error: unknown) => {
    if (pose && heldPose.value === pose && !awaitedFile(error)) tell([toNotice(error)], 'warning');
  });
}

/** Puts back what the playhead shows, after something else has been held. */
export function holdAsBefore(id: string): void {
  hold(id, id === held ? heldPose.value : null);
}

effect(() => {
  void arrivals.value;
  const pose = heldPose.value;
  const id = pose && model.value ? selected.value : null;
  if (held !== null && held !== id) hold(held, null);
  if (id !== null) hold(id, pose);
  held = id;
});
