import type { Locator } from '@playwright/test';
import fs from 'node:fs';
import { corpus, type Editor, expect, middleOf, test } from './support';
import { MARKUP, standInForPack, standInForRegistry, tracesOfMarkup, writeSample } from './support/samples';

const row = (place: Locator, name: string) => place.getByRole('option', { name, exact: true });
const fileNames = async (editor: Editor) => Object.values((await editor.document()).files).map(({ name }) => name);
const playing = (editor: Editor, name: string) => expect.poll(async () => (await editor.object(name)).playing);

/** How many of a thumbnail's pixels differ much from its corner, which is sky. */
function figurePixels(place: Locator): Promise<number> {
  return place.locator('img').evaluate(async (image: HTMLImageElement) => {
    await image.decode();
    const canvas = new OffscreenCanvas(64, 64).getContext('2d') as OffscreenCanvasRenderingContext2D;
    canvas.drawImage(image, 0, 0, 64, 64);
    const { data } = canvas.getImageData(0, 0, 64, 64);
    return data.filter((blue, index) => index % 4 === 2 && Math.abs(blue - data[2]) > 50).length;
  });
}

test('the Explorer lists and finds files, and gives clips to characters by drag and by key', async ({
  editor,
  page,
}) => {
  await editor.standStill();
  const explorer = editor.panel('Explorer');
  const files = [corpus('characters/kenney/human-kenney.glb'), corpus('clips/glb/ual1_run.glb')];
  await editor.choose(files, () => explorer.getByLabel('Add files to the Explorer').click());
  const [model, clip] = [row(explorer, 'human-kenney.glb'), row(explorer, 'ual1_run.tpanim')];
  expect(await figurePixels(model)).toBeGreaterThan(60);
  expect(await figurePixels(clip)).toBeGreaterThan(60);
  expect(Object.keys((await editor.document()).objects)).toHaveLength(1);

  await test.step('a clip falls on the character in the viewport, and undo takes it off', async () => {
    await editor.drag(await middleOf(clip), await middleOf(editor.panel('Viewport')));
    await playing(editor, 'mannequin').toBe('ual1_run');
    await page.keyboard.press('Control+z');
    await expect
      .poll(async () => Object.keys((await editor.object('mannequin')).clips ?? {}))
      .not.toContain('ual1_run');
  });

  await test.step('a model falls on the floor, and a clip on its row', async () => {
    const middle = await middleOf(editor.panel('Viewport'));
    await editor.drag(await middleOf(model), { x: middle.x - 200, y: middle.y + 120 });
    await expect(row(explorer, 'human-kenney')).toHaveAttribute('aria-selected', 'true');
    const [x, y, z] = (await editor.object('human-kenney')).position ?? [0, 0, 0];
    expect([y, Math.hypot(x, z) > 0.5]).toEqual([0, true]);
    await editor.drag(await middleOf(clip), await middleOf(row(explorer, 'human-kenney')));
    await playing(editor, 'human-kenney').toBe('ual1_run');
    await editor.picture('explorer');
    await editor.apply({ command: 'play_clip', object: 'human-kenney' });
  });

  await test.step('the keyboard does the same, and a file in use stays', async () => {
    await row(explorer, 'human-kenney').focus();
    await page.keyboard.press('ArrowDown');
    await expect(row(explorer, 'mannequin')).toHaveAttribute('aria-selected', 'true');
    await clip.press('Enter');
    await playing(editor, 'mannequin').toBe('ual1_run');
    await editor.standStill();
    await clip.press('Delete');
    await expect(page.getByText('as it uses a file that would go')).toBeVisible();
    expect(Object.keys((await editor.document()).objects)).toHaveLength(2);
  });

  await explorer.getByLabel('Search the Explorer').fill('KENNEY');
  await expect(explorer.getByRole('option')).toHaveCount(2);

  await test.step('a bad file is refused in the words of the library, and the good one beside it is not kept', async () => {
    const before = await editor.document();
    const cut = writeSample('cut.glb', fs.readFileSync(files[0]).subarray(0, 5000));
    await editor.drop([corpus('clips/glb/ual1_walk.glb'), cut], await middleOf(explorer));
    await expect(page.locator('.notice.danger', { hasText: 'cut.glb' })).toContainText('5000');
    expect(await editor.document()).toEqual(before);
  });
});

test('the Asset Browser adds built-ins and avatars', async ({ editor, page }) => {
  await editor.standStill();
  const assets = await editor.window('Assets');
  await row(assets, 'brute').click();
  expect(await figurePixels(row(assets, 'brute'))).toBeGreaterThan(60);
  await assets.getByRole('button', { name: 'Add to scene' }).click();
  await expect(row(editor.panel('Explorer'), 'brute')).toBeVisible();
  expect((await editor.object('brute')).position).not.toEqual((await editor.object('mannequin')).position);
  await editor.picture('assets-characters');

  const registry = await standInForRegistry(page);
  await assets.getByRole('radio', { name: 'Avatars' }).click();
  await assets.getByLabel('Registry').fill(`${registry}nowhere/`);
  await assets.getByRole('button', { name: 'Show avatars' }).click();
  await expect(assets.getByRole('alert')).toContainText('404');
  await assets.getByLabel('Registry').fill(registry);
  await assets.getByRole('button', { name: 'Try again' }).click();
  await expect(assets.getByRole('option')).toHaveText([MARKUP, 'Pip']);
  await expect(assets.locator('img')).toHaveAttribute('src', `${registry}face.png`);
  await expect(assets).toContainText('Closed: this collection is not stated to be CC0 or CC-BY');

  await assets.getByLabel('Include CC-BY').check();
  await row(assets, 'Moss').click();
  await assets.getByRole('button', { name: 'Add to scene' }).click();
  await expect(row(editor.panel('Explorer'), 'Moss')).toBeVisible();
  await expect(editor.panel('Inspector').getByRole('region', { name: 'Licence' })).toContainText('credit required');
  await editor.picture('assets-avatars');
  expect(await tracesOfMarkup(page)).toEqual([]);
});

test('the Motion pack says when it cannot be had, is cancelled, installs, and is still there after a reload', async ({
  editor,
  page,
}) => {
  await editor.standStill();
  const host = await standInForPack(page.context(), 'motion-kit');
  const assets = await editor.window('Assets');
  await assets.getByRole('radio', { name: 'Motion' }).click();
  const pack = assets.getByRole('region', { name: 'Motion pack' });
  await expect(pack.getByRole('option')).toHaveCount(104);
  expect(host.requests).toBe(0);

  host.online = false;
  await pack.getByRole('button', { name: 'Get the pack' }).click();
  await expect(pack.getByRole('alert')).toBeVisible();
  await editor.picture('assets-offline');

  let open = () => {};
  Object.assign(host, { online: true, gate: new Promise<void>((resolve) => (open = resolve)) });
  await pack.getByRole('button', { name: 'Try again' }).click();
  await expect(pack.getByRole('progressbar')).toBeVisible();
  const progress = page.getByRole('status', { name: 'Progress' });
  await expect(progress).toContainText('Downloading the Motion pack');
  await editor.picture('progress');
  await progress.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('status', { name: 'Latest message' })).toHaveText('Cancelled. Nothing has changed.');
  await editor.idle();
  await pack.getByRole('button', { name: 'Get the pack' }).click();
  open();
  await expect(pack.getByText('Installed')).toBeVisible({ timeout: 120_000 });
  await editor.picture('assets-motion');

  const requests = host.requests;
  await editor.open(page.url());
  await assets.getByRole('radio', { name: 'Motion' }).click();
  await assets.getByLabel('Search').fill('dance loop');
  await row(pack, 'Dance_Loop').click();
  await assets.getByRole('button', { name: 'Add to Explorer' }).click();
  await expect.poll(() => fileNames(editor)).toContain('Dance_Loop.tpanim');
  await editor.drag(
    await middleOf(row(pack, 'Dance_Loop')),
    await middleOf(row(editor.panel('Explorer'), 'mannequin')),
  );
  await playing(editor, 'mannequin').toBe('Dance_Loop');
  expect(host.requests).toBe(requests);
});
