import fs from 'node:fs';
import path from 'node:path';
import { expect, middleOf, sinew, temporaryFolder, test } from './support';

test('a scene is edited by keys, kept over a reload, saved and opened', async ({ editor, page }) => {
  const names = async () =>
    Object.values((await editor.document()).objects)
      .map(({ name }) => name)
      .sort();
  const undo = page.getByRole('button', { name: 'Undo', exact: true });
  await expect(undo).toBeDisabled();
  await editor.picture('opening');
  await editor.standStill();

  await page.keyboard.press('Control+d');
  await expect.poll(names).toEqual(['mannequin', 'mannequin 2']);
  await page.keyboard.press('Control+z');
  await expect.poll(names).toEqual(['mannequin']);
  await page.keyboard.press('Control+Shift+z');
  await expect.poll(names).toEqual(['mannequin', 'mannequin 2']);

  const saved = await editor.downloaded(() => page.keyboard.press('Control+s'));
  expect(sinew('scene', 'show', saved)).toMatch(/mannequin 2 at \(2\.0\d, 0\.00, 0\.00\)/);
  await editor.open(page.url());
  expect(await names()).toEqual(['mannequin', 'mannequin 2']);

  // The menus, by the keyboard alone.
  await page.getByRole('button', { name: 'File', exact: true }).press('Enter');
  await expect(page.getByRole('menuitem', { name: 'New scene' })).toBeFocused();
  await editor.picture('menu');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Clear the scene' }).press('Enter');
  await expect.poll(names).toEqual([]);
  await editor.picture('empty');

  const cut = path.join(temporaryFolder(), 'cut.tpscene');
  fs.writeFileSync(cut, fs.readFileSync(saved).subarray(0, 500));
  await editor.choose([saved], () => editor.menu('File', 'Open…'));
  await expect.poll(names).toEqual(['mannequin', 'mannequin 2']);
  await editor.choose([cut], () => editor.menu('File', 'Open…'));
  await expect(page.getByRole('alert')).toContainText(/cut\.tpscene.*cut short/);
  await editor.picture('error');
  expect(await names()).toEqual(['mannequin', 'mannequin 2']);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Ctrl+Shift+Z');
  await editor.picture('shortcuts');
  await page.keyboard.press('Escape');

  const edge = await middleOf(page.getByRole('separator', { name: 'Explorer width' }));
  const widthOfExplorer = async () => (await editor.panel('Explorer').boundingBox())?.width ?? 0;
  const before = await widthOfExplorer();
  await editor.drag(edge, { x: edge.x + 50, y: edge.y });
  await expect.poll(widthOfExplorer).toBe(before + 50);
});

test('every control has a name', async ({ editor, page }) => {
  await editor.apply({ command: 'locomotion', object: 'mannequin' });
  const browser = await page.context().newCDPSession(page);
  const controls = /^(button|textbox|searchbox|checkbox|combobox|slider|radio|tab|link|option|treeitem)$/;
  const expectNames = async () => {
    await editor.idle();
    const { nodes } = await browser.send('Accessibility.getFullAXTree');
    const shown = nodes.filter((node) => !node.ignored && controls.test(node.role?.value));
    expect(shown.length).toBeGreaterThan(20);
    expect(shown.filter((node) => !node.name?.value).map((node) => node.role?.value)).toEqual([]);
  };
  for (const name of ['Assets', 'Animation', 'States', 'Flow']) {
    await (await editor.window(name)).getByRole('button').first().waitFor();
    await expectNames();
  }
  await editor.menu('Character', 'Skeleton…');
  for (const name of ['Humanoid map', 'Bones', 'Weights']) {
    await editor.panel('Skeleton').getByRole('tab', { name }).click();
    await expectNames();
  }
});
