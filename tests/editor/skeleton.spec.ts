import fs from 'node:fs';
import path from 'node:path';
import { corpus, type Editor, expect, sinew, temporaryFolder, test } from './support';
import { distance, Viewport } from './support/viewport';

async function openSkeleton(editor: Editor, tab?: string) {
  await editor.menu('Character', 'Skeleton…');
  const panel = editor.panel('Skeleton');
  if (tab) await panel.getByRole('tab', { name: tab }).click();
  return panel;
}

async function dropAlone(editor: Editor, file: string): Promise<void> {
  await editor.apply({ command: 'remove_object', object: 'mannequin' });
  await editor.drop([file]);
  await expect.poll(async () => Object.keys((await editor.document()).objects)).toHaveLength(1);
}

/** The mannequin's surface as a glTF file, with nothing of its rig. */
function bareMannequin(): string {
  const file = path.join(temporaryFolder(), 'statue.glb');
  sinew('convert', 'builtin:mannequin', '-o', file);
  const glb = fs.readFileSync(file);
  const text = glb.subarray(20, 20 + glb.readUInt32LE(12));
  const dropRig = (key: string, value: unknown) =>
    /^(skins|JOINTS_0|WEIGHTS_0|extras)$/.test(key) ? undefined : value;
  const gltf = JSON.parse(text.toString(), dropRig) as object;
  text.fill(' ').write(JSON.stringify({ ...gltf, nodes: [{ mesh: 0 }], scenes: [{ nodes: [0] }] }));
  fs.writeFileSync(file, glb);
  return file;
}

test('the humanoid map is fixed live, saved, reverted and kept as a file', async ({ editor, page }) => {
  const model = corpus('characters/kenney/human-kenney.glb');
  await dropAlone(editor, model);
  await editor.apply({ command: 'apply_clip', objects: ['human-kenney'], file: 'builtin:walk' });
  await (await editor.window('Animation')).getByRole('button', { name: 'First frame' }).click();
  const view = new Viewport(page);
  const hand = () => view.settledPlaceOf('human-kenney', 'RightHand');
  const walking = await hand();
  const panel = await openSkeleton(editor);
  const fixes = async () => (await editor.object('human-kenney')).map;
  const state = (text: string) => panel.getByRole('img', { name: text, exact: true });
  const click = (name: string) => panel.getByRole('button', { name }).click();
  const toes = panel.getByRole('combobox', { name: 'Left toes' });
  await expect(state('Hips: detected')).toBeVisible();

  await panel.locator('[data-bone="leftToes"]').click();
  await expect(toes).toBeInViewport();
  await toes.selectOption('Not mapped');
  await expect(state('Left toes: not mapped')).toBeVisible();
  expect(await fixes()).toEqual({ leftToes: '' });
  await click('Save');
  await expect(panel.getByRole('button', { name: 'Revert' })).toBeDisabled();

  await panel.getByRole('combobox', { name: 'Left foot' }).selectOption('LeftToes');
  await expect(state('Left foot: picked')).toBeVisible();
  await editor.picture('skeleton-map');
  const bonemap = await editor.downloaded(async () => {
    await click('File');
    await page.getByRole('menuitem', { name: 'Download .bonemap' }).click();
  });
  // The command line reads it beside the model.
  const copy = path.join(path.dirname(bonemap), 'human-kenney.glb');
  fs.copyFileSync(model, copy);
  expect(sinew('rig', 'map', copy)).toMatch(/leftFoot +LeftToes +fixed/);

  await panel.getByRole('combobox', { name: 'Right hand' }).selectOption('LeftHand');
  await expect(state('Left hand: needed')).toBeVisible();
  await editor.picture('skeleton-map-draft');
  expect(await fixes()).not.toHaveProperty('rightHand');
  await panel.getByRole('combobox', { name: 'Left hand' }).selectOption('RightHand');
  await expect.poll(fixes).toMatchObject({ leftHand: 'RightHand', rightHand: 'LeftHand' });
  expect(distance(await hand(), walking)).toBeGreaterThan(0.02);
  await click('Revert');
  await expect.poll(fixes).toEqual({ leftToes: '' });
  await click('Reset');
  await expect.poll(fixes).toEqual({});
  expect(distance(await hand(), walking)).toBeLessThan(1e-4);

  await panel.locator('[data-bone="chest"]').click();
  await view.click(await view.bone('Spine'));
  await click('Use Spine as chest');
  await expect.poll(fixes).toEqual({ chest: 'Spine' });

  const load = async (file: string) => {
    await click('File');
    await editor.choose([file], () => page.getByRole('menuitem', { name: 'Load .bonemap…' }).click());
  };
  await load(bonemap);
  await expect.poll(fixes).toEqual({ leftFoot: 'LeftToes', leftToes: '' });
  fs.writeFileSync(bonemap, 'LeftToes =\nLeftHand = nowhere\n');
  await load(bonemap);
  await expect(page.getByText(/line 2.*no joint named "nowhere"/)).toBeVisible();
  expect(await fixes()).toEqual({ leftFoot: 'LeftToes', leftToes: '' });
});

test('bones are added, renamed, moved, mirrored, made to swing and deleted', async ({ editor, page }) => {
  await editor.standStill();
  const panel = await openSkeleton(editor);
  await panel.getByRole('radio', { name: 'Left hand' }).click();
  await panel.locator('[data-bone="leftIndexDistal"]').click();
  await editor.picture('skeleton-hand');
  await panel.getByRole('radio', { name: 'Head' }).click();
  await editor.picture('skeleton-head');
  await panel.getByRole('tab', { name: 'Bones' }).click();
  const bone = (name: string) => panel.getByRole('treeitem', { name, exact: true });
  const type = async (label: string, text: string) => {
    await panel.getByLabel(label).fill(text);
    await panel.getByLabel(label).press('Enter');
  };
  await expect(bone('leftIndexDistal')).toHaveAttribute('aria-selected', 'true');

  await bone('head').click();
  await panel.getByRole('button', { name: 'Add child' }).click();
  await expect(panel.getByLabel('Bone name')).toHaveValue('head_child');
  await type('Bone name', 'Ear.L');
  await expect(bone('Ear.L')).toBeVisible();
  await type('Rest position X', '0.125');
  await expect
    .poll(async () => (await new Viewport(page).settledPlaceOf('mannequin', 'Ear.L'))[0])
    .toBeCloseTo(0.125, 4);
  await panel.getByRole('button', { name: 'Mirror left to right' }).click();
  await expect(bone('Ear.R')).toBeAttached();
  const [x, y, z] = await new Viewport(page).settledPlaceOf('mannequin', 'Ear.L');
  expect(distance(await new Viewport(page).settledPlaceOf('mannequin', 'Ear.R'), [-x, y, z])).toBeLessThan(1e-4);

  await panel.getByRole('button', { name: 'Add child' }).click();
  await expect(bone('Ear.L_child')).toHaveAttribute('aria-selected', 'true');
  await panel.getByRole('tree').press('ArrowLeft');
  await panel.getByRole('button', { name: 'Spring…' }).click();
  await page.getByRole('button', { name: 'Add spring' }).click();
  await expect(bone('Ear.L')).toContainText('spring');
  await editor.picture('skeleton-bones');

  await bone('Ear.R').click();
  await page.keyboard.press('Delete');
  await expect(bone('Ear.R')).toHaveCount(0);
  await page.keyboard.press('Control+Z');
  await expect(bone('Ear.R')).toBeAttached();
  await bone('hips').click();
  await panel.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('alert')).toContainText('hips');
  await expect(bone('hips')).toBeAttached();
});

test('a bare mesh is rigged, painted, tried in a pose and made a VRM', async ({ editor, page }) => {
  await dropAlone(editor, bareMannequin());
  const panel = await openSkeleton(editor);
  const view = new Viewport(page);
  const [foundKnee, chest] = [await view.handle('Left lower leg marker'), await view.object('statue')];
  await editor.drag(foundKnee, { x: foundKnee.x, y: foundKnee.y + 16 });
  await expect(panel.getByRole('button', { name: 'Forget the left knee' })).toBeVisible();
  await panel.getByRole('button', { name: 'Place the hips' }).click();
  await view.click(await view.pixelOf([0, 1.2, 0.1]));
  await panel.getByRole('button', { name: 'Forget the hips' }).click();
  await editor.picture('skeleton-auto-rig');
  await panel.getByRole('button', { name: 'Auto-rig' }).click();
  await expect(panel.getByText(/of 55 humanoid bones/)).toBeVisible();

  await panel.getByRole('tab', { name: 'Weights' }).click();
  const place = (bone: string) => new Viewport(page).settledPlaceOf('statue', bone);
  const [hip, shin, foot] = [await place('leftUpperLeg'), await place('leftLowerLeg'), await place('leftFoot')];
  expect(distance(shin, foot)).toBeLessThan(0.8 * distance(hip, shin));

  const row = panel.getByRole('treeitem', { name: 'leftLowerLeg' });
  const vertices = async () => Number(await row.locator('.figures').innerText());
  await row.click();
  const weighted = await vertices();
  await panel.getByRole('radio', { name: 'Paint' }).click();
  await editor.drag(chest, { x: chest.x, y: chest.y + 20 });
  await expect.poll(vertices).toBeGreaterThan(weighted);
  await editor.picture('skeleton-weights');
  await page.keyboard.press('Control+Z');
  await expect.poll(vertices).toBe(weighted);

  const model = async () => (await editor.object('statue')).model;
  const unbent = await model();
  await panel.getByRole('slider', { name: 'Test pose' }).fill('90');
  await expect
    .poll(async () => distance(await place('leftFoot'), foot))
    .toBeCloseTo(Math.SQRT2 * distance(shin, foot), 2);
  expect(await model()).toBe(unbent);

  await panel.getByRole('button', { name: 'Smooth' }).click();
  await expect.poll(vertices).toBeGreaterThan(weighted);
  await panel.getByRole('button', { name: 'Automatic' }).click();
  await expect.poll(vertices).toBe(weighted);
  for (const name of ['Normalise', 'Mirror right to left']) {
    const before = await model();
    await panel.getByRole('button', { name }).click();
    await expect.poll(model).not.toBe(before);
  }

  await panel.getByRole('button', { name: 'Model' }).click();
  await page.getByRole('menuitem', { name: 'Rest in a T-pose' }).click();
  await expect.poll(async () => (await place('leftHand'))[1] - (await place('leftUpperArm'))[1]).toBeCloseTo(0, 3);
  await panel.getByRole('button', { name: 'Model' }).click();
  await page.getByRole('menuitem', { name: 'Make a VRM…' }).click();
  await page.getByRole('dialog').getByLabel('Author').fill('A sculptor');
  await page.getByRole('dialog').getByLabel('Licence').selectOption('CC-BY-4.0');
  await page.getByRole('button', { name: 'Make VRM' }).click();
  await expect
    .poll(async () => (await editor.document()).files[(await model()) ?? ''])
    .toMatchObject({ name: 'statue.vrm', licence: 'CC-BY-4.0' });
});
