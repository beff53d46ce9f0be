// Choosing, moving, copying and deleting the timeline's keys, by pointer and by keyboard.
import type { SceneObject } from '@sinew-animation/sinew/studio';
import { useMemo, useState } from 'preact/hooks';
import { followDrag, openMenu } from '../kit';
import { pickedBone, run, useShortcut } from '../state';
import type { OpenClip } from './answers';
import { copiedKeys, copyKeys, pasteKeys } from './key-clipboard';
import { keyCommands } from './key-rows';
import {
  among,
  earliest,
  includesAll,
  type KeyRow,
  type KeySelection,
  keysBetween,
  nearest,
  NO_KEYS,
  SAME_TIME_S,
  shifted,
  united,
  without,
} from './key-selection';
import { ROW_PX } from './lanes';
import { frameAt, playhead, seek, timeOfFrame } from './playhead';
import { seekByKey } from './ruler';
import type { TimeScale } from './time-scale';

const REACH_PX = 6;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The sheet's first line stands for all of `rows`, which follow it. */
export function useKeyEditing(object: SceneObject, clip: OpenClip, rows: KeyRow[], scale: TimeScale) {
  const { timeline } = clip;
  const [wanted, choose] = useState(NO_KEYS);
  const [drag, setDrag] = useState<{ by: number; rows: KeyRow[] } | null>(null);
  const [box, setBox] = useState<Box | null>(null);
  // A move ends when the rows that have it arrive.
  const shift = drag?.rows === rows ? drag.by : 0;
  const selection = useMemo(
    () => among(rows, drag && drag.rows !== rows ? shifted(wanted, drag.by) : wanted),
    [rows, wanted, drag],
  );
  const select = (keys: KeySelection) => {
    setDrag(null);
    choose(keys);
  };

  const rowsOnLines = (first: number, last = first) => (first <= 0 ? rows : rows.slice(first - 1, last));
  const keysAt = (lines: KeyRow[], time: number) => keysBetween(lines, time - SAME_TIME_S, time + SAME_TIME_S);
  const shiftOf = (keys: KeySelection, frames: number) => Math.max(frames / timeline.fps, -earliest(keys));

  const move = async (keys: KeySelection, by: number) => {
    choose(keys);
    setDrag({ by, rows });
    const moved = Math.abs(by) > SAME_TIME_S && (await run(keyCommands(object, clip, keys, by), 'Moving keys'));
    if (!moved) setDrag(null);
  };
  const remove = async (keys = selection) => {
    if (keys.size > 0 && (await run(keyCommands(object, clip, keys, null), 'Deleting keys'))) select(NO_KEYS);
  };
  const copy = () => copyKeys(object, clip, rows, selection);
  const paste = () => void pasteKeys(object, clip).then((pasted) => pasted && select(pasted));

  useShortcut('Delete', 'Delete the selected keys', () => void remove(), selection.size > 0);
  useShortcut('Ctrl+C', 'Copy the selected keys', copy, selection.size > 0);
  useShortcut('Ctrl+V', 'Paste keys at the playhead', paste);

  const dragKeys = (press: PointerEvent, hit: KeySelection, time: number) => {
    const had = includesAll(selection, hit);
    if (press.shiftKey || press.ctrlKey || press.metaKey)
      return select(had ? without(selection, hit) : united(selection, hit));
    const keys = had ? selection : hit;
    const by = ({ clientX }: PointerEvent) =>
      shiftOf(keys, frameAt((clientX - press.clientX) / scale.pixelsPerSecond, timeline));
    select(keys);
    if (press.button === 2) return;
    followDrag(press, {
      onMove: (event) => setDrag({ by: by(event), rows }),
      onEnd: (event, moved) => {
        if (moved) return void move(keys, event.type === 'pointercancel' ? 0 : by(event));
        select(hit);
        seek(time);
      },
    });
  };

  const dragBox = (press: PointerEvent, place: (event: PointerEvent) => [number, number]) => {
    const [x0, y0] = place(press);
    const kept = press.shiftKey ? selection : NO_KEYS;
    select(kept);
    followDrag(press, {
      onMove: (event) => {
        const [x, y] = place(event);
        const [left, right, top, bottom] = [Math.min(x0, x), Math.max(x0, x), Math.min(y0, y), Math.max(y0, y)];
        const lines = rowsOnLines(Math.floor(top / ROW_PX), Math.floor(bottom / ROW_PX));
        setBox({ left, top, width: right - left, height: bottom - top });
        choose(united(kept, keysBetween(lines, scale.timeAt(left), scale.timeAt(right))));
      },
      onEnd: (_, moved) => {
        setBox(null);
        if (!moved) seek(timeOfFrame(frameAt(scale.timeAt(x0), timeline), timeline));
      },
    });
  };

  const onPointerDown = (press: PointerEvent) => {
    const sheet = press.currentTarget as HTMLElement;
    const place = ({ clientX, clientY }: PointerEvent): [number, number] => {
      const { left, top } = sheet.getBoundingClientRect();
      return [Math.max(0, Math.min(scale.width, clientX - left)), clientY - top];
    };
    const [x, y] = place(press);
    const lines = rowsOnLines(Math.floor(y / ROW_PX));
    const times = lines.flatMap((row) => row.times);
    const time = nearest(times, scale.timeAt(x), REACH_PX / scale.pixelsPerSecond);
    if (time !== undefined) dragKeys(press, keysAt(lines, time), time);
    else if (press.button === 0) dragBox(press, place);
  };

  const selectAll = () => select(keysBetween(rows, 0, Infinity));
  const selectAtPlayhead = () => {
    const picked = rows.filter((row) => row.node === pickedBone.value);
    select(keysAt(picked.length > 0 ? picked : rows, playhead.value));
  };
  const pickNeighbour = (step: number) => {
    const nodes = rows.flatMap((row) => row.node ?? []);
    pickedBone.value = nodes[nodes.indexOf(pickedBone.value ?? -1) + step] ?? null;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === 'Delete' || event.key === 'Backspace') void remove();
    else if (event.key === 'a' && (event.ctrlKey || event.metaKey)) selectAll();
    else if (event.key === 'Enter') selectAtPlayhead();
    else if (event.key === 'Escape' && selection.size > 0) select(NO_KEYS);
    else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') pickNeighbour(event.key === 'ArrowUp' ? -1 : 1);
    else if (frames && event.shiftKey) {
      if (selection.size > 0 && shift === 0) void move(selection, shiftOf(selection, frames));
    } else if (!seekByKey(event, timeline)) return;
    event.preventDefault();
  };

  const onContextMenu = (event: MouseEvent) => {
    event.preventDefault();
    const none = selection.size === 0;
    const nudge = (frames: number) => () => void move(selection, shiftOf(selection, frames));
    openMenu(
      'Keys',
      [
        { label: 'Select all keys', keys: 'Ctrl+A', onPick: selectAll },
        { label: 'Select at the playhead', keys: 'Enter', onPick: selectAtPlayhead },
        'divider',
        { label: 'Copy keys', keys: 'Ctrl+C', disabled: none, onPick: copy },
        { label: 'Paste at the playhead', keys: 'Ctrl+V', disabled: !copiedKeys.value, onPick: paste },
        'divider',
        { label: 'Move a frame earlier', keys: 'Shift+←', disabled: none, onPick: nudge(-1) },
        { label: 'Move a frame later', keys: 'Shift+→', disabled: none, onPick: nudge(1) },
        { label: 'Delete keys', keys: 'Delete', disabled: none, onPick: () => void remove() },
      ],
      event,
    );
  };

  return { selection, shift, box, handlers: { onPointerDown, onKeyDown, onContextMenu } };
}
