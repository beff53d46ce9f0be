import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { playhead, transport } from './playhead';

const MARGIN_PX = 10;
/** There is room after the end for the key that makes a clip longer. */
const ROOM_AFTER_END = 1.1;
const SHORTEST_S = 0.2;
/** The share of a new page that lies behind the playhead. */
const PAGE_LEAD = 0.1;

/** Where moments lie across the timeline. */
export interface TimeScale {
  width: number;
  pixelsPerSecond: number;
  zoomed: boolean;
  xOf: (time: number) => number;
  timeAt: (x: number) => number;
  /** The moment `about` stays where it is. */
  zoom: (factor: number, about: number) => void;
  pan: (pixels: number) => void;
}

function useWidth(element: RefObject<Element | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry.contentRect.width));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** Turns the page when the playhead leaves a zoomed view, though not from under a pointer that is pressed. */
function useFollowing(element: RefObject<Element | null>, scale: TimeScale): void {
  const latest = useRef(scale);
  latest.current = scale;
  useEffect(
    () =>
      playhead.subscribe((time) => {
        const { zoomed, width, xOf, pan } = latest.current;
        const x = xOf(time);
        if (!zoomed || (x >= 0 && x <= width) || element.current?.closest('.timeline:active')) return;
        pan(x - width * (x < 0 && transport.peek() === 'paused' ? 1 - PAGE_LEAD : PAGE_LEAD));
      }),
    [element],
  );
}

export function useTimeScale(element: RefObject<Element | null>, duration: number): TimeScale {
  const width = useWidth(element);
  const [view, setView] = useState({ from: 0, span: Infinity });
  // The timeline grows to show a playhead that is sent beyond it.
  const [farthest, setFarthest] = useState(0);
  const whole = Math.max(Math.max(duration, farthest) * ROOM_AFTER_END, SHORTEST_S);
  useEffect(() => playhead.subscribe((time) => time > whole && setFarthest(time)), [whole]);
  const scale = useMemo<TimeScale>(() => {
    const span = Math.min(view.span, whole);
    const from = Math.max(0, Math.min(view.from, whole - span));
    const pixelsPerSecond = Math.max(1, width - 2 * MARGIN_PX) / span;
    const zoom = (factor: number, about: number) => {
      const next = Math.max(SHORTEST_S, span / factor);
      setView({ from: about - ((about - from) * next) / span, span: next < whole - 1e-6 ? next : Infinity });
    };
    return {
      width,
      pixelsPerSecond,
      zoomed: span < whole,
      xOf: (time) => MARGIN_PX + (time - from) * pixelsPerSecond,
      timeAt: (x) => from + (x - MARGIN_PX) / pixelsPerSecond,
      zoom,
      pan: (pixels) => setView({ from: from + pixels / pixelsPerSecond, span: view.span }),
    };
  }, [width, view, whole]);
  useFollowing(element, scale);
  return scale;
}
