import { addedErrors, readGltf } from '../outside/gltf.mjs';
import { corpus, expect, middleOf, sinew, test } from './support';
import { distance, shifted, Viewport } from './support/viewport';

test('an avatar goes from a drop to a download that passes the validator and the check', async ({ editor, page }) => {
  const vrm = corpus('characters/100avatars/david.vrm');
  const view = new Viewport(page);
  const david = () => editor.object('david');
  const clips = async () => Object.keys((await david()).clips ?? {});
  const dialog = page.getByRole('dialog');

  await test.step('drop a VRM and an FBX clip', async () => {
    await page.keyboard.press('Delete');
    await editor.drop([vrm]);
    await expect(editor.panel('Inspector')).toContainText('Mixamo · 52 of 55 humanoid bones');
    await editor.drop([corpus('clips/fbx/cmu_91_48_daz.fbx')], await middleOf(editor.panel('Explorer')));
    await expect(editor.panel('Explorer').getByText('cmu_91_48_daz')).toBeVisible();
    expect(await clips()).toEqual([]);
  });

  await test.step('apply', async () => {
    await editor.menu('Character', 'Apply clip…');
    await dialog.getByRole('group', { name: 'Clip files' }).getByRole('option', { name: 'cmu_91_48_daz' }).click();
    await dialog.getByRole('button', { name: 'Apply', exact: true }).click();
    await expect.poll(clips).toHaveLength(1);
    await expect(dialog).toBeHidden();
  });

  await test.step('the warnings are counted outside the viewport, and open as a list', async () => {
    const list = page.getByRole('region', { name: 'Messages' });
    const tally = page.getByRole('region', { name: 'Dock' }).getByRole('button', { name: /^\d+ warnings?$/ });
    const count = parseInt(await tally.innerText());
    await expect(editor.panel('Viewport').locator('.notice-text')).toHaveCount(0);
    await editor.picture('messages');
    await tally.click();
    await expect(list.locator('.notice-text')).toHaveCount(count);
    await editor.picture('messages-list');
    await list.getByRole('button', { name: 'Clear all' }).click();
    await expect(tally).toBeHidden();
    await expect(list).toBeHidden();
  });

  await test.step('fix the map', async () => {
    await editor.menu('Character', 'Skeleton…');
    await editor.panel('Skeleton').getByRole('combobox', { name: 'Upper chest' }).selectOption('Not mapped');
    await expect.poll(async () => (await david()).map).toEqual({ upperChest: '' });
    await editor
      .panel('Skeleton')
      .getByRole('button', { name: /^Close/ })
      .click();
  });

  await test.step('loop', async () => {
    const window = await editor.window('Animation');
    await expect(window).toContainText(/loop seam \d/);
    await window.getByRole('button', { name: 'Loop it' }).click();
    await expect(window).toContainText('seamless loop');
    await editor.picture('whole-way-loop');
  });

  await test.step('the preset', async () => {
    const window = await editor.window('States');
    await window.getByRole('button', { name: 'Locomotion preset' }).click();
    await expect(window.getByRole('group', { name: 'Move', exact: true })).toHaveAttribute('aria-current', 'true');
    await editor.picture('whole-way-states');
  });

  await test.step('pose with IK, and bake it', async () => {
    const window = await editor.window('Animation');
    const rig = async (item: string) => {
      await window.getByRole('button', { name: 'Rig', exact: true }).click();
      await page.getByRole('menu').getByLabel(item, { exact: true }).click();
    };
    await window.getByRole('combobox', { name: 'Clip' }).selectOption({ label: 'Idle' });
    await window.getByRole('textbox', { name: 'Frame', exact: true }).fill('2');
    await page.keyboard.press('Enter');
    await rig('Set Up IK Rig');
    const target = await view.handle('Left hand target');
    const hand = await view.placeOf('david', 'leftHand');
    await editor.drag(target, shifted(target, 45, -40));
    await expect.poll(async () => (await view.placeOf('david', 'leftHand'))[1]).toBeGreaterThan(hand[1] + 0.05);
    const raised = await view.placeOf('david', 'leftHand');
    await editor.picture('whole-way-ik');
    await rig('Bake IK Into Keys…');
    await page.getByRole('dialog').getByRole('button', { name: 'Bake', exact: true }).click();
    await expect.poll(clips).toContain('Idle baked');
    await expect.poll(async () => distance(await view.placeOf('david', 'leftHand'), raised)).toBeLessThan(0.03);
  });

  await test.step('paint twice, and undo once', async () => {
    await editor.menu('Character', 'Skeleton…');
    const panel = editor.panel('Skeleton');
    await panel.getByRole('tab', { name: 'Weights' }).click();
    await panel.getByRole('treeitem', { name: /Spine1$/ }).click();
    await panel.getByRole('radio', { name: 'Paint' }).click();
    const models = [(await david()).model];
    for (const down of [8, -8]) {
      const chest = await view.object('david');
      await editor.drag(chest, shifted(chest, 0, down));
      await expect.poll(async () => models.includes((await david()).model)).toBe(false);
      models.push((await david()).model);
    }
    await page.keyboard.press('Control+z');
    await expect.poll(async () => (await david()).model).toBe(models[1]);
  });

  await page.getByRole('banner').getByRole('button', { name: 'Download' }).click();
  const file = await editor.downloaded(() => dialog.getByRole('button', { name: 'Download' }).click());
  const { json } = readGltf(file);
  expect(file).toMatch(/david\.vrm$/);
  expect(json.animations.map(({ name }: { name: string }) => name).sort()).toEqual((await clips()).sort());
  expect(json.extras.sinew.graph.layers).toHaveLength(1);
  expect(JSON.parse(sinew('inspect', file, '--json')).humanoid.bones).not.toHaveProperty('upperChest');
  expect(await addedErrors(vrm, file)).toEqual([]);
  expect(sinew('check', file)).toMatch(/^Passed/m);
});
