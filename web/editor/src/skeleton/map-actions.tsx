// Keeping and taking back the fixes of a humanoid map.
import type { Command, Notice } from '@sinew-animation/sinew/studio';
import { Button, MenuButton, pickFiles, saveFile } from '../kit';
import { ask, attempt, run, scene, tell } from '../state';

type Fixes = Record<string, string>;

const LARGEST_BONEMAP_BYTES = 100_000;

const replacingFixes = (object: string, bones: Fixes): Command[] => [
  { command: 'reset_map', object },
  { command: 'set_map', object, bones },
];

async function loadBonemap(object: string): Promise<void> {
  const [file] = await pickFiles('.bonemap,.txt');
  if (!file) return;
  if (file.size > LARGEST_BONEMAP_BYTES) {
    const remedy = 'Choose a text file with lines such as "LeftHand = hand_l"';
    return tell([{ file: file.name, place: '', cause: 'it is too large to be a bone map', remedy }], 'danger');
  }
  const question = {
    question: 'bonemap_fixes',
    object,
    name: file.name,
    bytes: [...new Uint8Array(await file.arrayBuffer())],
  };
  const read = await attempt(`Reading ${file.name}`, () => ask<{ bones: Fixes; warnings: Notice[] }>(question));
  if (!read || !(await run(replacingFixes(object, read.bones)))) return;
  if (read.warnings.length > 0) tell(read.warnings, 'warning');
}

async function downloadBonemap(object: string, modelName: string): Promise<void> {
  const text = await attempt('Writing the map', () => ask<string>({ question: 'bonemap', object }));
  if (text !== null) saveFile(`${modelName.replace(/\.[^.]*$/, '')}.bonemap`, text);
}

export function MapActions({ object, isDraft, discard }: { object: string; isDraft: boolean; discard: () => void }) {
  const { model = '', map: fixes = {} } = scene.value.objects[object] ?? {};
  const { name = 'model', map: saved = {} } = scene.value.files[model] ?? {};
  const isSaved = Object.keys({ ...fixes, ...saved }).every((bone) => fixes[bone] === saved[bone]);
  const hasFixes = Object.keys(fixes).length > 0;
  const goBackTo = (bones: Fixes, isThere: boolean) => {
    discard();
    if (!isThere) void run(replacingFixes(object, bones));
  };
  const save = async () => {
    if (await run({ command: 'patch', steps: [{ path: ['files', model, 'map'], to: fixes, blind: true }] }))
      tell(`Saved. New characters made from ${name} start with this map.`, 'good');
  };
  return (
    <footer class="row skeleton-footer">
      <Button
        disabled={isSaved || isDraft}
        title="Keeps these picks with the model in the Explorer"
        onClick={() => void save()}
      >
        Save
      </Button>
      <Button
        disabled={isSaved && !isDraft}
        title="Goes back to what was saved"
        onClick={() => goBackTo(saved, isSaved)}
      >
        Revert
      </Button>
      <Button
        class="grow"
        disabled={!hasFixes && !isDraft}
        title="Forgets every pick, and goes back to the detected map"
        onClick={() => goBackTo({}, !hasFixes)}
      >
        Reset
      </Button>
      <MenuButton
        label="File"
        items={() => [
          { label: 'Download .bonemap', onPick: () => void downloadBonemap(object, name) },
          { label: 'Load .bonemap…', onPick: () => void loadBonemap(object) },
        ]}
      />
    </footer>
  );
}
