import { Bone, Clapperboard, Download } from 'lucide-preact';
import { openApplyClip } from '../apply';
import { openDownload } from '../download';
import { filesByName } from '../explorer/objects';
import { Button, MenuButton, type MenuEntry, Notice, NoticeText, pickFiles, Section, TextField, Waiting } from '../kit';
import { attempt, run, scene, selection, sidePanel, studio, tell } from '../state';
import { Expressions, Fitting } from './adjustments';
import { Check } from './check';
import { Clips } from './clips';
import { type Inspected, useModelFacts } from './facts';
import { Origin, Summary } from './origin';
import { Attachment, Transform } from './placement';

function replacements({ id, object }: Inspected): MenuEntry[] {
  const replace = (model: string) => run({ command: 'replace_model', object: id, model }, 'Replacing the model');
  const fromFile = async () => {
    const files = await pickFiles('', true);
    const paths = files.length > 0 && (await attempt('Reading the model', () => studio.addFiles(files)));
    if (!paths) return;
    if (paths.length === 1) await replace(paths[0]);
    else tell('Choose one model, with any textures that it needs.', 'warning');
  };
  const others = filesByName('model')
    .filter(([hash]) => hash !== object.model)
    .map(([hash, { name }]) => ({ label: name, onPick: () => replace(hash) }));
  return [{ label: 'From a file…', onPick: fromFile }, ...(others.length > 0 ? ['divider' as const, ...others] : [])];
}

function Ways({ id, object }: Inspected) {
  return (
    <div class="inspector-ways">
      <Button look="primary" icon={Clapperboard} onClick={() => openApplyClip()}>
        Apply clip…
      </Button>
      <Button icon={Bone} onClick={() => (sidePanel.value = 'skeleton')}>
        Skeleton…
      </Button>
      <Button icon={Download} onClick={() => openDownload()}>
        Download…
      </Button>
      <MenuButton label="Replace model…" items={() => replacements({ id, object })} />
    </div>
  );
}

export function ObjectView(inspected: Inspected) {
  const { id, object } = inspected;
  const { value: facts, error, awaited } = useModelFacts(id);
  const file = scene.value.files[object.model ?? ''];
  const others = selection.value.length - 1;
  return (
    <>
      <div class="stack inspector-name">
        <TextField
          label="Name"
          value={object.name}
          onChange={(name) => name.trim() && run({ command: 'set_object', object: id, name })}
        />
        {others > 0 && <p class="muted">And {others} more selected, which Apply clip… and Download… take too.</p>}
      </div>
      {file && (
        <>
          <Section
            title="Character"
            actions={
              <span class="muted clipped tally" title={file.name}>
                {file.name}
              </span>
            }
          >
            {facts && <Summary facts={facts} />}
            {!facts && !error && (
              <div class="summary muted">{awaited ? <Waiting file={awaited} /> : 'Reading the model…'}</div>
            )}
            {error && (
              <Notice tone="danger">
                <NoticeText notice={error} />
              </Notice>
            )}
            <Ways {...inspected} />
          </Section>
          <Clips {...inspected} />
        </>
      )}
      {facts && facts.expressions.length > 0 && <Expressions {...inspected} names={facts.expressions} />}
      <Transform {...inspected} />
      <Attachment {...inspected} />
      {facts?.humanoid && <Fitting {...inspected} />}
      {facts && <Origin facts={facts} steps={object.provenance} />}
      {file && <Check {...inspected} />}
    </>
  );
}
