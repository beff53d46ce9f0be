// The library's WebAssembly comes in parts, each when it is first used.
import type { BrowserContext } from '@playwright/test';
import path from 'node:path';
import { corpus, Editor, expect, sinew, temporaryFolder, test } from './support';
import { builtEditor, serveFolder, sinewEdit } from './support/servers';

const autoWeights = { command: 'auto_weights', object: 'mannequin' } as const;

/** Fills with the names of the parts that are asked for from now on. */
function watchParts(context: BrowserContext): string[] {
  const parts: string[] = [];
  context.on('request', (request) => {
    parts.push(...(/sinew-studio-(editing|formats|rigging|vrm)\b/.exec(request.url())?.slice(1) ?? []));
  });
  return parts;
}

test('importers, VRM and rigging are fetched on first use, and again after a failure', async ({ page, context }) => {
  const parts = watchParts(context);
  const server = await serveFolder(builtEditor);
  const editor = await new Editor(page).open(server.link);
  await editor.standStill();
  await expect(editor.panel('Explorer').locator('.thumbnail:not(:has(img))')).toHaveCount(0);
  await expect(editor.panel('Inspector')).toContainText('bones');
  expect(parts.splice(0)).toEqual(['editing']);

  const fileCount = async () => Object.keys((await editor.document()).files).length;
  for (const [file, part] of [
    ['clips/bvh/makehuman_walk1.bvh', 'formats'],
    ['formats/vrm/debug_robot_vrm1.vrm', 'vrm'],
  ]) {
    const before = await fileCount();
    await editor.drop([corpus(file)]);
    await expect.poll(fileCount).toBeGreaterThan(before);
    expect(parts.splice(0)).toEqual([part]);
  }

  const before = await editor.document();
  const { model } = await editor.object('mannequin');
  await context.route('**/sinew-studio-rigging*', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await expect(editor.apply(autoWeights)).rejects.toThrow(
    /code for rigging cannot be loaded \(the server answered 503/,
  );
  expect(await editor.document()).toEqual(before);
  await editor.apply(autoWeights);
  expect((await editor.object('mannequin')).model).not.toBe(model);
  await server.stop();
});

test('with `sinew edit` gone, a missing part is told of, and other edits go on', async ({ page }) => {
  const server = await sinewEdit([path.join(temporaryFolder(), 'scene.tpscene'), 'builtin:mannequin']);
  const editor = await new Editor(page).open(server.link);
  await expect(editor.panel('Explorer').locator('.thumbnail:has(img)')).not.toHaveCount(0);
  await server.stop();
  await editor.apply({ command: 'set_object', object: 'mannequin', position: [1, 0, 0] });
  await expect(editor.apply(autoWeights)).rejects.toThrow(/the server does not answer/);
  await editor.apply({ command: 'set_object', object: 'mannequin', name: 'Still here' });
  expect((await editor.object('Still here')).position).toEqual([1, 0, 0]);
});

test('a published scene fetches no part that it does not play', async ({ page, context }) => {
  const folder = temporaryFolder();
  const scene = path.join(folder, 'stage.tpscene');
  const commands = [
    { command: 'add_object', id: 'hero', model: 'builtin:mannequin' },
    { command: 'apply_clip', objects: ['hero'], file: corpus('clips/bvh/makehuman_walk1.bvh') },
    { command: 'locomotion', object: 'hero' },
    { command: 'add_node', type: 'possess', object: 'hero' },
  ];
  sinew('scene', 'new', scene);
  sinew('scene', 'apply', scene, ...commands.map((command) => JSON.stringify(command)));
  sinew('scene', 'publish', scene, '-o', path.join(folder, 'site'));

  const parts = watchParts(context);
  const server = await serveFolder(path.join(folder, 'site'));
  await page.setViewportSize({ width: 320, height: 200 });
  await page.goto(server.link);
  await expect(page.getByRole('button', { name: 'Restart' })).toBeVisible({ timeout: 90_000 });
  await page.keyboard.down('KeyW');
  await expect
    .poll(async () => Math.hypot(...(await new Editor(page).state()).objects.hero.position))
    .toBeGreaterThan(0.3);
  expect(parts).toEqual([]);
  await server.stop();
});
