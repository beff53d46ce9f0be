import type { SceneObject } from '@sinew-animation/sinew/studio';
import { ZoomIn, ZoomOut } from 'lucide-preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { countOf, IconButton } from '../kit';
import { withoutNamespace } from '../skeleton/names';
import { pickedBone } from '../state';
import type { OpenClip } from './answers';
import { useKeyEditing } from './key-editing';
import { rowsOf } from './key-rows';
import { allTimes, countKeys, type KeyRow } from './key-selection';
import { isKeying } from './keying';
import { ContactLane, KeyLane } from './lanes';
import { playhead, runPlayhead, transport, unkeyed } from './playhead';
import { Overlay, Ruler } from './ruler';
import { useTimeScale } from './time-scale';
import './timeline.css';

function RowLabel({ row: { label, node } }: { row: KeyRow }) {
  const element = useRef<HTMLDivElement>(null);
  const picked = node === pickedBone.value;
  useEffect(() => void (picked && element.current?.scrollIntoView({ block: 'nearest' })), [picked]);
  const posed = unkeyed.value.some((turn) => turn.node === node);
  return (
    <div
      ref={element}
      class={`row-label clipped ${node === undefined ? 'posing' : 'bone'} ${posed ? 'unkeyed' : ''}`}
      title={label}
      aria-current={picked}
      onClick={() => (pickedBone.value = picked ? null : (node ?? null))}
    >
      {withoutNamespace(label)}
    </div>
  );
}

export function TimelineView({ object, clip }: { object: SceneObject; clip: OpenClip }) {
  const { timeline } = clip;
  const ruler = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const { speed, posing } = object.clips?.[clip.name] ?? {};
  const rows = useMemo(() => rowsOf(object, clip), [timeline, object.posing, posing, speed]);
  const moments = useMemo(() => allTimes(rows.map((row) => row.times)), [rows]);
  const scale = useTimeScale(ruler, Math.max(timeline.duration, moments.at(-1) ?? 0));
  const { selection, shift, box, handlers } = useKeyEditing(object, clip, rows, scale);
  const moving = transport.value !== 'paused';
  useEffect(() => (moving ? runPlayhead(timeline) : undefined), [moving, timeline]);

  const onWheel = (event: WheelEvent) => {
    const x = event.clientX - (ruler.current?.getBoundingClientRect().left ?? 0);
    if (event.ctrlKey || event.metaKey) scale.zoom(Math.exp(-event.deltaY / 300), scale.timeAt(x));
    else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) scale.pan(event.deltaX || event.deltaY);
    else return;
    event.preventDefault();
  };
  const lane = { shift, scale };
  return (
    <div class={isKeying() ? 'timeline keying' : 'timeline'} onWheel={onWheel}>
      <div class="timeline-head">
        <div class="row timeline-corner">
          <span class="grow clipped muted" role="status">
            {selection.size > 0 && countOf(countKeys(selection), 'key')}
          </span>
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            disabled={!scale.zoomed}
            onClick={() => scale.zoom(0.5, playhead.value)}
          />
          <IconButton icon={ZoomIn} label="Zoom in" keys="Ctrl+wheel" onClick={() => scale.zoom(2, playhead.value)} />
        </div>
        <Ruler element={ruler} timeline={timeline} scale={scale} />
        {(timeline.contacts || timeline.events.length > 0) && (
          <>
            <div class="row-label muted">{timeline.contacts ? 'Contacts' : 'Events'}</div>
            <ContactLane timeline={timeline} scale={scale} />
          </>
        )}
      </div>
      <div class="timeline-body">
        <div onClick={() => sheet.current?.focus({ preventScroll: true })}>
          <div class="row-label summary">All keys</div>
          {rows.map((row) => (
            <RowLabel key={row.id} row={row} />
          ))}
        </div>
        <div
          ref={sheet}
          class="key-sheet"
          role="application"
          tabIndex={0}
          aria-label="Keys"
          aria-description="Arrows choose a frame and a bone, Enter selects their keys, Shift and an arrow moves them."
          {...handlers}
        >
          <KeyLane times={moments} chosen={allTimes(selection.values())} {...lane} />
          {rows.map((row) => (
            <KeyLane key={row.id} times={row.times} chosen={selection.get(row.id)} {...lane} />
          ))}
          {box && (
            <span
              class="key-box"
              style={{ left: `${box.left}px`, top: `${box.top}px`, width: `${box.width}px`, height: `${box.height}px` }}
            />
          )}
        </div>
      </div>
      <Overlay timeline={timeline} scale={scale} />
    </div>
  );
}
