import type { Ref } from 'preact';
import { followDrag } from '../kit';
import type { Timeline } from './answers';
import { marks, setMark } from './marks';
import { frameAt, playhead, seek, stepFrames, timeOfFrame } from './playhead';
import type { TimeScale } from './time-scale';

interface Scaled {
  timeline: Timeline;
  scale: TimeScale;
}

const LEAST_LABEL_GAP_PX = 44;
const LEAST_TICK_GAP_PX = 6;
const HALF_DIGIT_PX = 3.5;

function framesPerStep(pixelsPerFrame: number, leastPixels: number): number {
  for (let decade = 1; ; decade *= 10) {
    const step = [decade, 5 * decade].find((frames) => frames * pixelsPerFrame >= leastPixels);
    if (step) return step;
  }
}

function Ticks({ timeline: { fps }, scale }: Scaled) {
  const everyStep = (leastPixels: number) => {
    const step = framesPerStep(scale.pixelsPerSecond / fps, leastPixels);
    const first = Math.max(0, Math.ceil((scale.timeAt(0) * fps) / step));
    const last = Math.floor((scale.timeAt(scale.width) * fps) / step);
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => (first + i) * step);
  };
  const x = (frame: number) => Math.round(scale.xOf(frame / fps)) + 0.5;
  const lines = (frames: number[], length: number) => frames.map((frame) => `M${x(frame)} 24v-${length}`).join('');
  const labelled = everyStep(LEAST_LABEL_GAP_PX);
  const hasRoom = (frame: number) => Math.min(x(frame), scale.width - x(frame)) > HALF_DIGIT_PX * String(frame).length;
  return (
    <svg aria-hidden>
      <path d={lines(everyStep(LEAST_TICK_GAP_PX), 4) + lines(labelled, 9)} />
      {labelled.filter(hasRoom).map((frame) => (
        <text key={frame} x={x(frame)} y={12}>
          {frame}
        </text>
      ))}
    </svg>
  );
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageDown: -10, PageUp: 10 };

/** Whether the key was one of those that move the playhead. */
export function seekByKey({ key }: KeyboardEvent, timeline: Timeline): boolean {
  if (key === 'Home' || key === 'End') seek(key === 'Home' ? 0 : timeline.duration);
  else if (key in KEY_STEPS) stepFrames(KEY_STEPS[key], timeline);
  else return false;
  return true;
}

function PlayheadHandle({ timeline, scale }: Scaled) {
  const frame = frameAt(playhead.value, timeline);
  return (
    <span
      class="playhead-handle figures"
      role="slider"
      tabIndex={0}
      aria-label="Playhead"
      aria-valuemin={0}
      aria-valuemax={Math.max(frame, timeline.frames)}
      aria-valuenow={frame}
      style={{ left: `${scale.xOf(playhead.value)}px` }}
      onKeyDown={(event) => seekByKey(event, timeline) && event.preventDefault()}
    >
      {frame}
    </span>
  );
}

export function Ruler({ timeline, scale, element }: Scaled & { element: Ref<HTMLDivElement> }) {
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    const left = (event.currentTarget as HTMLElement).getBoundingClientRect().left;
    const mark = (event.target as HTMLElement).dataset.mark as 'start' | 'end' | undefined;
    const go = ({ clientX }: PointerEvent) => {
      const x = Math.min(scale.width, clientX - left);
      const time = timeOfFrame(Math.max(0, frameAt(scale.timeAt(x), timeline)), timeline);
      if (mark) setMark(mark, Math.min(time, timeline.duration));
      seek(time);
    };
    if (!mark) go(event);
    followDrag(event, { onMove: go });
  };
  return (
    <div ref={element} class="ruler" onPointerDown={press}>
      <Ticks timeline={timeline} scale={scale} />
      <PlayheadHandle timeline={timeline} scale={scale} />
      {Object.entries(marks.value).map(([which, time]) => (
        <span
          key={which}
          class={`mark ${which}`}
          data-mark={which}
          title={`${which === 'start' ? 'In' : 'Out'} at frame ${frameAt(time, timeline)}`}
          style={{ left: `${scale.xOf(time)}px` }}
        />
      ))}
    </div>
  );
}

function PlayheadLine({ scale }: { scale: TimeScale }) {
  return <span class="playhead-line" style={{ left: `${scale.xOf(playhead.value)}px` }} />;
}

/** What lies over every row: the playhead, and shade on what is past the end or outside the marks. */
export function Overlay({ timeline, scale }: Scaled) {
  const { start = 0, end = timeline.duration } = marks.value;
  return (
    <div class="timeline-overlay" style={{ width: `${scale.width}px` }} aria-hidden>
      {start > 0 && <span class="shade" style={{ left: 0, width: `${Math.max(0, scale.xOf(start))}px` }} />}
      <span class="shade" style={{ left: `${scale.xOf(end)}px`, right: 0 }} />
      <PlayheadLine scale={scale} />
    </div>
  );
}
