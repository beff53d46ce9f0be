import { corpus, expect, test } from './support';

test('Apply clip… shows plain beside full, and gives a clip to the ticked characters', async ({ editor, page }) => {
  await editor.standStill();
  await editor.drop([corpus('characters/khronos/CesiumMan.glb'), corpus('formats/gltf/box_animated.gltf')]);
  const explorer = editor.panel('Explorer');
  await expect(explorer.getByRole('option', { name: 'box_animated', exact: true })).toBeVisible();
  await editor.apply({ command: 'add_object', id: 'brute', model: 'builtin:brute', position: [-1.5, 0, 0] });
  await explorer.getByRole('option', { name: 'brute', exact: true }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Character' }).click();
  await page.getByRole('menuitem', { name: 'Apply clip…' }).click();

  const dialog = page.getByRole('dialog', { name: 'Apply clip' });
  const group = (name: string) => dialog.getByRole('group', { name, exact: true });
  const apply = dialog.getByRole('button', { name: 'Apply', exact: true });
  await expect(group('Characters').getByLabel('brute')).toBeChecked();
  await expect(group('Clip files').getByRole('option', { name: 'walk' })).toBeVisible();
  await expect(apply).toBeDisabled();

  await test.step('a clip of a pack that is missing offers the pack', async () => {
    await group('Motion pack').getByRole('option', { name: 'Dance_Loop' }).click();
    await expect(dialog.getByRole('button', { name: 'Get the pack' })).toBeVisible();
  });

  await test.step("a machine's clip does not suit a humanoid, and says so", async () => {
    const before = await editor.document();
    await group('Clips of box_animated').getByRole('option').first().click();
    await expect(dialog.locator('.apply-stage .notice.danger')).toContainText(/skeleton|bone|node/);
    await apply.click();
    await expect(page.locator('.message .notice.danger')).toBeVisible();
    expect(await editor.document()).toEqual(before);
    await page.locator('.message').getByRole('button', { name: 'Dismiss' }).click();
  });

  await test.step('the two fits move, and differ where the feet meet the floor', async () => {
    await group('Built-in').getByRole('option', { name: 'run' }).click();
    const slide = async (fit: string) => parseFloat((await group(fit).getByText('slide').innerText()).slice(6));
    expect(await slide('Plain fit')).toBeGreaterThan(2 * (await slide('Full fit')));
    const halves = () =>
      dialog.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
        const half = canvas.width / 2;
        const pixels = (left: number) =>
          canvas.getContext('2d')?.getImageData(left + 8, 0, half - 8, canvas.height).data;
        return [0, half].map((left) => pixels(left)?.reduce((sum, value) => sum + value, 0));
      });
    const first = await halves();
    await expect.poll(halves).not.toEqual(first);
    await dialog.getByLabel('Pause').click();
    const [plain, full] = await halves();
    expect(plain).not.toBe(full);
    await editor.picture('apply');
  });

  await test.step('one undo step serves two characters', async () => {
    await group('Characters').getByLabel('mannequin').check();
    await dialog.getByRole('radio', { name: 'Feet' }).click();
    await expect(group('Feet fit')).toBeVisible();
    await apply.click();
    await expect(dialog).toBeHidden();
    for (const name of ['brute', 'mannequin'])
      expect(await editor.object(name)).toMatchObject({ playing: 'run', clips: { run: { fit: 'feet' } } });
    expect((await editor.object('CesiumMan')).clips).not.toHaveProperty('run');
    await page.keyboard.press('Control+z');
    await expect.poll(async () => (await editor.object('brute')).clips).toEqual({});
    expect((await editor.object('mannequin')).clips).not.toHaveProperty('run');
  });

  await test.step("Apply to… hands on a model's own clip", async () => {
    await explorer.getByRole('option', { name: 'CesiumMan', exact: true }).click();
    await editor.panel('Inspector').getByRole('listitem').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Apply to…' }).click();
    await expect(group('Clips of CesiumMan').getByRole('option')).toHaveAttribute('aria-selected', 'true');
    await expect(group('Characters').getByLabel('CesiumMan')).toBeDisabled();
    await group('Characters').getByLabel('brute').check();
    await apply.click();
    await expect(dialog).toBeHidden();
    const [name] = Object.keys((await editor.object('CesiumMan')).clips ?? {});
    expect(await editor.object('brute')).toMatchObject({ playing: name, clips: { [name]: { fit: 'full' } } });
  });
});

test('several ticked clips are applied as one undo step', async ({ editor, page }) => {
  await editor.standStill();
  await editor.menu('Character', 'Apply clip…');
  const dialog = page.getByRole('dialog', { name: 'Apply clip' });
  const builtins = dialog.getByRole('group', { name: 'Built-in', exact: true });
  const clip = (name: string) => builtins.getByRole('option', { name, exact: true });
  const clips = async () => Object.keys((await editor.object('mannequin')).clips ?? {}).sort();

  await builtins.getByTitle('Tick all of these').click();
  await expect(builtins.locator('[aria-checked=false]')).toHaveCount(0);
  await builtins.getByTitle('Tick all of these').click();
  await clip('wave').locator('.apply-tick').click();
  await clip('run').press('Space');
  await clip('jump').click();
  await expect(builtins.locator('[aria-checked=true]')).toHaveCount(2);
  await editor.picture('apply-several');
  await dialog.getByRole('button', { name: 'Apply 2 clips' }).click();
  await expect(dialog).toBeHidden();
  expect(await clips()).toEqual(['run', 'walk', 'wave']);
  expect((await editor.object('mannequin')).playing).toBe('run');
  await page.keyboard.press('Control+z');
  await expect.poll(clips).toEqual(['walk']);
});
