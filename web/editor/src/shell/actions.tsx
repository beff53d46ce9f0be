// What the menus, the top bar and the shortcuts do.
import { Button, Dialog, pickFiles, saveFile } from '../kit';
import {
  attempt,
  connection,
  importFiles,
  news,
  openScene,
  run,
  scene,
  sceneFileName,
  select,
  selection,
  showDialog,
  studio,
  tell,
} from '../state';

export async function undo(): Promise<void> {
  if (news.value?.undo) await run({ command: 'undo' }, 'Undoing');
}

export async function redo(): Promise<void> {
  if (news.value?.redo) await run({ command: 'redo' }, 'Redoing');
}

export async function save(): Promise<void> {
  const bytes = await attempt('Saving', () => studio.save());
  if (bytes) saveFile(sceneFileName.value, bytes);
}

export async function open(): Promise<void> {
  const [file] = await pickFiles('.tpscene');
  if (file) await openScene(file);
}

export async function pickAndImport(): Promise<void> {
  await importFiles(await pickFiles('', true));
}

export function startAfresh(): void {
  const clear = () => void attempt('Clearing the scene', () => studio.newScene());
  if (Object.keys(scene.value.objects).length === 0) return clear();
  showDialog((close) => (
    <Dialog
      title="New scene"
      width={420}
      onClose={close}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button onClick={save}>Save a copy</Button>
          <Button
            look="primary"
            onClick={() => {
              close();
              clear();
            }}
          >
            Clear the scene
          </Button>
        </>
      }
    >
      <p>This removes every object and file{connection.value === 'alone' ? '' : ', for everyone in this scene'}.</p>
    </Dialog>
  ));
}

export async function removeSelected(): Promise<void> {
  if (selection.value.length > 0) await run(selection.value.map((object) => ({ command: 'remove_object', object })));
}

export async function duplicateSelected(): Promise<void> {
  if (selection.value.length === 0) return;
  const report = await run(selection.value.map((object) => ({ command: 'duplicate_object', object })));
  if (report) select((report.results ?? [report]).flatMap((result) => result.object ?? []));
}

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell('Copied.', 'good');
  } catch {
    tell('The browser does not let the page copy. Select the text, and copy it yourself.', 'warning');
  }
}
