import type { Commands, SceneObject } from '@sinew-animation/sinew/studio';
import { Repeat, Trash2 } from 'lucide-preact';
import { openApplyClip } from '../apply';
import { openDownload } from '../download';
import {
  Badge,
  Button,
  Checkbox,
  countOf,
  IconButton,
  MenuButton,
  type MenuEntry,
  NumberField,
  Segmented,
  shortNumber,
  TextField,
} from '../kit';
import { run } from '../state';
import type { OpenClip } from './answers';
import { runTool } from './clip-tools';

const MOTIONS = [
  { value: 'inplace', label: 'In place', title: 'Keeps the height and drops the travel, for a game to move it' },
  { value: 'moving', label: 'Moving', title: 'The clip carries the character' },
] as const;

function moreTools({ object, name, timeline }: OpenClip): MenuEntry[] {
  const tool = (label: string, ending: string, options: Parameters<typeof runTool>[3]) => ({
    label,
    onPick: () => void runTool(object, [name], [`${name} ${ending}`], options),
  });
  const rates = [12, 24, 30, 60].map((fps) => ({
    ...tool(`${fps} fps`, `${fps} fps`, { tool: 'resample', fps }),
    disabled: fps === timeline.fps,
  }));
  return [
    tool('Find the best loop', 'cycle', { tool: 'loop', find: true }),
    tool('Reduce keys', 'reduced', { tool: 'reduce' }),
    { label: 'Resample', items: rates },
    tool('Put the travel on a root bone', 'root', { tool: 'root' }),
    tool('Make additive', 'additive', { tool: 'additive' }),
    'divider',
    { label: 'Download this clip…', onPick: () => openDownload({ objects: [object], clip: name }) },
  ];
}

export function ClipSettings({ object, clip }: { object: SceneObject; clip: OpenClip }) {
  const { name, timeline } = clip;
  const { seam } = timeline;
  const settings = object.clips?.[name] ?? {};
  const target = { object: clip.object, clip: name };
  const set = (change: Partial<Commands['set_clip']>) => void run({ ...change, command: 'set_clip', ...target });
  const facts = [
    `${shortNumber(timeline.fps, 2)} fps`,
    countOf(timeline.frames, 'frame'),
    `${timeline.duration.toFixed(2)} s`,
    ...(timeline.humanoid ? ['humanoid'] : []),
  ];
  return (
    <section class="clip-settings stack scroll" aria-label="Clip settings">
      <div class="row">
        <TextField label="Clip name" value={name} onChange={(text) => text.trim() && set({ name: text.trim() })} />
        <IconButton icon={Trash2} label="Remove clip" onClick={() => void run({ command: 'remove_clip', ...target })} />
      </div>
      <p class="muted figures">{facts.join(' · ')}</p>
      <div class="row spread">
        <Badge tone={seam.seamless ? 'good' : 'warning'} title={seam.node ? `${seam.node} jumps most` : undefined}>
          {seam.words}
        </Badge>
        <Button
          icon={Repeat}
          title="Makes a new clip whose end blends into its start"
          disabled={seam.seamless}
          onClick={() => void runTool(clip.object, [name], [`${name} loop`], { tool: 'loop' })}
        >
          Loop it
        </Button>
      </div>
      <Segmented
        label="Travel"
        value={settings.motion ?? (timeline.in_place ? 'inplace' : 'moving')}
        options={MOTIONS}
        onChange={(motion) => set({ motion })}
      />
      <div class="row spread">
        <Checkbox label="Loop" value={settings.loop ?? false} onChange={(loop) => set({ loop })} />
        <span class="row muted">
          Speed
          <NumberField
            label="Speed"
            value={settings.speed ?? 1}
            min={0.01}
            max={100}
            onChange={(speed) => set({ speed })}
          />
        </span>
      </div>
      <div class="row">
        <Button
          class="grow"
          onClick={() => void runTool(clip.object, [name], [`${name} mirrored`], { tool: 'mirror' })}
        >
          Mirror
        </Button>
        <Button class="grow" onClick={() => openApplyClip({ source: { from: clip.object, clip: name } })}>
          Apply to…
        </Button>
        <MenuButton label="More" items={() => moreTools(clip)} />
      </div>
    </section>
  );
}
