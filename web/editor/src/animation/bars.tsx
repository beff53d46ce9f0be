// The strips of controls above and below the timeline.
import type { SceneObject } from '@sinew-animation/sinew/studio';
import {
  ArrowLeftToLine,
  ArrowRightToLine,
  Bone,
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Circle,
  Diamond,
  Hand,
  Pause,
  Play,
  Plus,
  X,
} from 'lucide-preact';
import { Button, Divider, IconButton, MenuButton, NumberField, Select, Toolbar } from '../kit';
import { handPosingOpen } from '../posing/state';
import { run, useAnswer, useShortcut } from '../state';
import type { Animatable, OpenClip, Timeline } from './answers';
import { runTool } from './clip-tools';
import { openExtract, openJoin, openNewClip } from './dialogs';
import { IkWeight } from './ik-weight';
import { autoKey, keyNow, makeRoomForPosing, recording } from './keying';
import { marks, setMark } from './marks';
import { frameAt, pause, playhead, seek, stepFrames, timeOfFrame, togglePlaying, transport, unkeyed } from './playhead';
import { rigMenu } from './rig-menu';

interface BarProps {
  id: string;
  object: SceneObject;
  clip: OpenClip | null;
}

function ClipChooser({ id, object }: BarProps) {
  // The prefix keeps a clip with any name apart from the choice of none.
  const clips = Object.keys(object.clips ?? {}).map((name) => ({ value: `:${name}`, label: name }));
  return (
    <Select
      label="Clip"
      value={object.playing === undefined ? '' : `:${object.playing}`}
      options={[{ value: '', label: object.graph ? 'Its states' : 'Rest pose' }, ...clips]}
      onChange={(value) => void run({ command: 'play_clip', object: id, clip: value ? value.slice(1) : undefined })}
    />
  );
}

// What follows going to a frame is a shortcut, such as pasting, which a text field would keep for itself.
function leaveForKeys({ key }: KeyboardEvent): void {
  if (key === 'Enter') document.querySelector<HTMLElement>('.key-sheet')?.focus({ preventScroll: true });
}

/** It pauses when it is entered, so that its text holds still. */
function FrameField({ timeline }: { timeline?: Timeline }) {
  return (
    <span onFocusIn={() => timeline && stepFrames(0, timeline)} onKeyDown={leaveForKeys}>
      <NumberField
        label="Frame"
        value={timeline ? frameAt(playhead.value, timeline) : 0}
        min={0}
        max={1_000_000}
        step={1}
        disabled={!timeline}
        onChange={(frame) => timeline && seek(timeOfFrame(Math.round(frame), timeline))}
      />
    </span>
  );
}

function Transport({ timeline }: { timeline?: Timeline }) {
  const toggle = () => timeline && togglePlaying(timeline);
  const step = (frames: number) => () => timeline && stepFrames(frames, timeline);
  const [disabled, paused] = [!timeline, transport.value === 'paused' || !timeline];
  useShortcut('Space', 'Play or pause the clip', toggle, !disabled);
  useShortcut(',', 'Previous frame', step(-1), !disabled);
  useShortcut('.', 'Next frame', step(1), !disabled);
  return (
    <span class="row transport">
      <IconButton icon={ChevronFirst} label="First frame" disabled={disabled} onClick={() => seek(0)} />
      <IconButton icon={ChevronLeft} label="Previous frame" keys="," disabled={disabled} onClick={step(-1)} />
      <IconButton
        icon={paused ? Play : Pause}
        label={paused ? 'Play clip' : 'Pause clip'}
        keys="Space"
        disabled={disabled}
        onClick={toggle}
      />
      <IconButton icon={ChevronRight} label="Next frame" keys="." disabled={disabled} onClick={step(1)} />
      <IconButton
        icon={ChevronLast}
        label="Last frame"
        disabled={disabled}
        onClick={() => seek(timeline?.duration ?? 0)}
      />
      <FrameField timeline={timeline} />
    </span>
  );
}

export function TopBar(props: BarProps) {
  const key = () => void keyNow(props.id);
  const record = () => {
    recording.value = !recording.value;
    if (!recording.value) return;
    makeRoomForPosing();
    void pause();
  };
  useShortcut('K', 'Key the pose', key);
  return (
    <Toolbar label="Playing and keying">
      <ClipChooser {...props} />
      <IconButton icon={Plus} label="New clip…" onClick={() => openNewClip(props.id)} />
      <Divider />
      <Transport timeline={props.clip?.timeline} />
      <span class="grow" />
      <Button
        class="record"
        icon={Circle}
        pressed={recording.value}
        title="Keys what you pose on this character"
        onClick={record}
      >
        Record
      </Button>
      <Button
        pressed={autoKey.value}
        title="Keys what you pose on any character, and stays on"
        onClick={() => (autoKey.value = !autoKey.value)}
      >
        Auto Key
      </Button>
      <Button
        icon={Diamond}
        look={unkeyed.value.length > 0 ? 'primary' : 'plain'}
        title="Keys what you have posed, or else the picked bone, or else every bone (K)"
        onClick={key}
      >
        Key
      </Button>
    </Toolbar>
  );
}

function CuttingTools({ clip: { object, name, timeline } }: { clip: OpenClip }) {
  const frame = frameAt(playhead.value, timeline);
  const now = Math.min(timeOfFrame(frame, timeline), timeline.duration);
  const { start = 0, end = timeline.duration } = marks.value;
  const isMarked = Object.keys(marks.value).length > 0;
  const trim = () => void runTool(object, [name], [`${name} trimmed`], { tool: 'trim', start, end });
  const split = () => void runTool(object, [name], [`${name} 1`, `${name} 2`], { tool: 'split', at: [now] });
  useShortcut('I', 'Mark in', () => setMark('start', now));
  useShortcut('O', 'Mark out', () => setMark('end', now));
  return (
    <>
      <Button
        icon={ArrowLeftToLine}
        aria-label="Mark in"
        title="Mark in at the playhead (I)"
        onClick={() => setMark('start', now)}
      >
        In
      </Button>
      <Button
        icon={ArrowRightToLine}
        aria-label="Mark out"
        title="Mark out at the playhead (O)"
        onClick={() => setMark('end', now)}
      >
        Out
      </Button>
      {isMarked && <IconButton icon={X} label="Clear marks" onClick={() => (marks.value = {})} />}
      <Button title="Makes a clip of the part between the marks" disabled={!isMarked || start >= end} onClick={trim}>
        {isMarked ? `Trim to ${frameAt(start, timeline)}–${frameAt(end, timeline)}` : 'Trim'}
      </Button>
      <Button
        title="Makes two clips, cut at the playhead"
        disabled={frame <= 0 || frame >= timeline.frames}
        onClick={split}
      >
        Split
      </Button>
    </>
  );
}

export function BottomBar({ id, object, clip }: BarProps) {
  const humanoid =
    useAnswer<Animatable>({ question: 'animatable', object: id }, [object.model, object.map]).value?.humanoid ?? false;
  const clips = Object.values(object.clips ?? {});
  return (
    <Toolbar label="Cutting and posing">
      {clip && <CuttingTools clip={clip} />}
      <Button disabled={clips.length < 2} onClick={() => openJoin(id)}>
        Join…
      </Button>
      {clips.some((entry) => entry.own !== undefined) && (
        <Button onClick={() => openExtract(id)}>Extract clips…</Button>
      )}
      <span class="grow" />
      <IkWeight id={id} object={object} />
      <MenuButton label="Rig" icon={Bone} items={() => rigMenu(id, object, humanoid)} />
      <Button
        icon={Hand}
        pressed={handPosingOpen.value}
        disabled={!humanoid}
        onClick={() => (handPosingOpen.value = !handPosingOpen.value)}
      >
        Hands
      </Button>
    </Toolbar>
  );
}
