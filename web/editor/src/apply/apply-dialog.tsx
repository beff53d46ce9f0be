import type { Fit } from '@sinew-animation/sinew/studio';
import { Clapperboard, CloudDownload, PersonStanding } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { PackState, TransferFailure } from '../assets/pack-state';
import { installFor, missingPackOf } from '../assets/packs';
import { modelledObjects } from '../explorer/objects';
import { TickList } from '../explorer/tick-list';
import { Button, countOf, Dialog, Empty, Segmented } from '../kit';
import { run, select, selection } from '../state';
import './apply.css';
import { Comparison } from './comparison';
import { FITS } from './fits';
import { type ClipSource, SourceList } from './sources';

export interface ApplyRequest {
  /** Who is ticked at first. By default, the selected objects. */
  objects?: readonly string[];
  source?: ClipSource;
}

function firstTicked({ objects = selection.value, source }: ApplyRequest): string[] {
  const able = modelledObjects().flatMap(({ value }) => (value === source?.from ? [] : value));
  return able.length === 1 ? able : objects.filter((id) => able.includes(id));
}

function Stage({ source, object, fit }: { source?: ClipSource; object?: string; fit: Fit }) {
  const pack = missingPackOf(source?.file);
  if (!source)
    return (
      <Empty icon={Clapperboard} title="Pick a clip">
        It plays here in two fits, side by side.
      </Empty>
    );
  if (pack)
    return (
      <Empty icon={CloudDownload} title="This clip's pack is not installed">
        <TransferFailure name={pack.name} />
        <PackState pack={pack} />
      </Empty>
    );
  if (!object) return <Empty icon={PersonStanding} title="Tick a character" />;
  return <Comparison object={object} source={source} fit={fit === 'plain' ? 'full' : fit} />;
}

/** One undo step. An object is not given a clip that comes from itself. */
async function applyClips(sources: readonly ClipSource[], objects: readonly string[], fit: Fit): Promise<boolean> {
  for (const { file } of sources) if (!(await installFor(file))) return false;
  const commands = sources
    .map((source) => ({
      command: 'apply_clip' as const,
      objects: objects.filter((id) => id !== source.from),
      fit,
      ...source,
    }))
    .filter((command) => command.objects.length > 0);
  return (await run(commands, sources.length > 1 ? 'Applying the clips' : 'Applying the clip')) !== null;
}

export function ApplyDialog({ onClose, ...request }: ApplyRequest & { onClose: () => void }) {
  const [source, setSource] = useState(request.source);
  const [ticked, setTicked] = useState<ClipSource[]>([]);
  const [wanted, setWanted] = useState(() => firstTicked(request));
  const [fit, setFit] = useState<Fit>('full');
  const [busy, setBusy] = useState(false);
  const sources = ticked.length > 0 || !source ? ticked : [source];
  const hasAll = (id: string) => sources.length > 0 && sources.every(({ from }) => from === id);
  const options = modelledObjects().map((option) =>
    hasAll(option.value) ? { ...option, label: `${option.label} (has it)`, disabled: true } : option,
  );
  const objects = wanted.filter((id) => options.some(({ value, disabled }) => value === id && !disabled));
  const canApply = sources.length > 0 && objects.length > 0 && !busy;

  const apply = async () => {
    if (!canApply) return;
    setBusy(true);
    const done = await applyClips(sources, objects, fit);
    setBusy(false);
    if (!done) return;
    select(objects);
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button look="primary" disabled={!canApply} onClick={apply}>
        {ticked.length > 0 ? `Apply ${countOf(ticked.length, 'clip')}` : 'Apply'}
      </Button>
    </>
  );
  return (
    <Dialog title="Apply clip" width={820} onClose={onClose} actions={actions}>
      <div class="apply">
        <SourceList chosen={source} onChoose={setSource} ticked={ticked} onTick={setTicked} onOpen={apply} />
        <div class="apply-stage">
          <Stage source={source} object={objects.at(-1)} fit={fit} />
        </div>
        <TickList
          label="Characters"
          empty="The scene has none."
          options={options}
          ticked={objects}
          onChange={setWanted}
        />
        <div class="stack apply-fit">
          <span class="muted">Fit</span>
          <Segmented label="Fit" value={fit} options={FITS} onChange={setFit} />
          <p class="muted">{FITS.find(({ value }) => value === fit)?.title}</p>
        </div>
      </div>
    </Dialog>
  );
}
