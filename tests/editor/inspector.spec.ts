import type { Viewer } from '../../web/drawing';
import { corpus, expect, test } from './support';
import { MARKUP, markupRobot, robotWith, SCRIPT_LINK, tracesOfMarkup, writeSample } from './support/samples';
import { shifted, Viewport } from './support/viewport';

declare const sinewViewer: Viewer;

// Unlit for other viewers, and with glTF's default of pure metal.
const ORANGE_MTOON = {
  pbrMetallicRoughness: { baseColorFactor: [0.8, 0.2, 0, 1] },
  extensions: { KHR_materials_unlit: {}, VRMC_materials_mtoon: { specVersion: '1.0', shadeColorFactor: [0, 0, 1] } },
};

test('the Inspector edits a character, its clips and its model, and checks it', async ({ editor, page }) => {
  await editor.standStill();
  await editor.drop([corpus('characters/khronos/CesiumMan.glb')]);
  const inspector = editor.panel('Inspector');
  const enter = async (label: string, text: string) => {
    await inspector.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  await expect(inspector.getByLabel('Name')).toHaveValue('CesiumMan');
  await expect(inspector).toContainText(/ · \d+ of 55 humanoid bones/);
  await expect(inspector).toContainText('4,672 triangles');
  const { id } = await editor.object('CesiumMan');
  const man = () => editor.object(id);

  await test.step('name and transform', async () => {
    await enter('Name', 'Man');
    await enter('Position X', '-1.5');
    await enter('Rotation Y', '120');
    await expect.poll(async () => (await man()).rotation?.[1]).toBeCloseTo(Math.sin(Math.PI / 3), 5);
    expect([(await man()).name, (await man()).position?.[0]]).toEqual(['Man', -1.5]);
    // The same turn is also 180, 60, 180.
    await expect(inspector.getByLabel('Rotation Y')).toHaveValue('120');
    await expect(inspector.getByLabel('Rotation X')).toHaveValue('0');
  });

  await test.step('own and applied clips', async () => {
    await editor.apply({ command: 'apply_clip', objects: [id], file: 'builtin:wave', play: false });
    await expect(inspector.getByRole('listitem')).toHaveText([/^waveapplied$/, /own$/]);
    await expect(inspector.getByRole('region', { name: 'Licence' })).toContainText('retarget from wave.tpanim');
    await inspector.getByLabel('Play wave').click();
    await expect.poll(async () => (await man()).playing).toBe('wave');
    await editor.picture('inspector');
    await inspector.getByLabel('Remove wave').click();
    await expect(inspector.getByRole('listitem')).toHaveCount(1);
    expect(await man()).not.toHaveProperty('playing');
    await page.keyboard.press('Control+z');
    await inspector.getByLabel('Stop wave').click();
  });

  await test.step('a bad replacement changes nothing, and a good one keeps the clips', async () => {
    const replace = async (file: string) => {
      await inspector.getByRole('button', { name: 'Replace model…' }).click();
      await editor.choose([file], () => page.getByRole('menuitem', { name: 'From a file…' }).click());
    };
    await expect(inspector.getByLabel('Play wave')).toBeVisible();
    const before = await editor.document();
    await replace(writeSample('notes.glb', 'This is no model.'));
    await expect(page.locator('.notice.danger')).toContainText('notes.glb');
    expect(await editor.document()).toEqual(before);
    await replace(corpus('characters/kenney/human-kenney.glb'));
    await expect(inspector.getByRole('region', { name: 'Character' })).toContainText('human-kenney.glb');
    expect((await man()).model).not.toBe(before.objects[id].model);
    expect((await man()).clips).toHaveProperty('wave');
  });

  await test.step('a socket', async () => {
    await inspector.getByRole('button', { name: 'Attach to socket' }).click();
    await inspector.getByLabel('Socket', { exact: true }).selectOption('leftHand');
    await inspector.getByRole('button', { name: 'Attach', exact: true }).click();
    await expect.poll(async () => (await man()).socket?.node).toBe('leftHand');
    await inspector.getByRole('button', { name: 'Detach' }).click();
    // It stays at the mannequin's left hand, which a T-pose holds out along +X.
    await expect.poll(async () => (await man()).position?.[0]).toBeGreaterThan(0.5);
  });

  await test.step('the check fails the plain fit on short legs, and passes the full one', async () => {
    await editor.apply([
      { command: 'add_object', id: 'brute', model: 'builtin:brute', position: [1.5, 0, 0] },
      { command: 'apply_clip', objects: ['brute'], file: 'builtin:walk', fit: 'plain' },
    ]);
    await editor.panel('Explorer').getByRole('option', { name: 'brute', exact: true }).click();
    const check = inspector.getByRole('region', { name: 'Check' });
    await check.getByRole('button', { name: 'Run the check' }).click();
    await expect(check.getByRole('status')).toContainText(/^Failed: .* 1 of 1 clip over a limit/);
    await check.locator('summary').click();
    await expect(check).toContainText('worst at frame');
    await editor.picture('inspector-check');
    await inspector.getByRole('radio', { name: 'Full' }).click();
    await check.getByRole('button', { name: 'Check again' }).click();
    await expect(check.getByRole('status')).toContainText(/^Passed: .* 1 clip within the limits/);
    await inspector.getByRole('button', { name: 'Fitting' }).click();
    await inspector.getByLabel('Arm spacing').press('ArrowRight');
    await expect.poll(async () => (await editor.object('brute')).corrections).toEqual({ arm_spacing: 1 });
  });

  await test.step('with nothing selected, the scene', async () => {
    await editor
      .panel('Explorer')
      .getByRole('option', { name: 'brute', exact: true })
      .click({ modifiers: ['Shift'] });
    await enter('Gravity', '1.62');
    await expect.poll(async () => (await editor.document()).settings.gravity).toBe(1.62);
    await editor.picture('inspector-scene');
  });
});

test('a VRM shows its meta as text, links only to the web, takes expressions, and has its MToon lit', async ({
  editor,
  page,
}) => {
  await editor.standStill();
  const inspector = editor.panel('Inspector');
  const meta = inspector.getByRole('region', { name: 'Licence and VRM meta' });
  const fact = (label: string) => meta.locator(`dt:text-is("${label}") + dd`);

  await editor.drop([markupRobot()]);
  await expect(inspector.getByLabel('Name')).toHaveValue('<b onclick=alert(1)>');
  for (const label of ['Title', 'Authors', 'Copyright']) await expect(fact(label)).toHaveText(MARKUP);
  await expect(fact('Link')).toHaveText(SCRIPT_LINK);
  await expect(fact('Credit')).toHaveText('Required');
  await expect(meta.getByRole('link')).toHaveCount(0);

  await inspector.getByRole('combobox', { name: 'Expression' }).selectOption(MARKUP);
  await inspector.getByLabel('Weight').press('End');
  const weights = async () => (await editor.object('<b onclick=alert(1)>')).expressions;
  await expect.poll(weights).toEqual({ [MARKUP]: 1 });
  expect(await tracesOfMarkup(page)).toEqual([]);
  await editor.picture('inspector-vrm');
  await inspector.getByLabel(`Clear ${MARKUP}`).click();
  await expect.poll(weights).toEqual({});

  const terms = { commercialUsage: 'personalNonProfit', allowRedistribution: false };
  await editor.drop([
    robotWith('kept.vrm', terms, (json) => {
      json.materials.fill(ORANGE_MTOON);
      json.extensionsUsed.push('VRMC_materials_mtoon');
    }),
  ]);
  await editor.panel('Explorer').getByRole('option', { name: 'kept.vrm' }).click();
  await expect(inspector.getByRole('heading', { name: 'kept.vrm' })).toBeVisible();
  await expect(fact('Commercial use')).toHaveText('Not allowed');
  await expect(fact('Redistribution')).toHaveText('Not allowed');
  await expect(fact('Modification')).toHaveText('Allowed');
  await expect(meta.getByRole('link')).toHaveAttribute('href', 'https://vrm.dev/licenses/1.0/');
  await editor.picture('inspector-file');

  const view = new Viewport(page);
  await view.lookFrom('Front');
  await editor.apply({ command: 'set_object', object: 'kept', rotation: [0, -35, 0] });
  const chest = await view.pixelOf(await view.settledPlaceOf('kept', 'chest'));
  const colors = await view.colorsIn(shifted(chest, -40, -40), 80);
  // Unlit, all sides of its boxes would be one colour.
  const sides = colors.filter(([red, , blue]) => red > blue);
  const reds = sides.map(([red]) => red);
  expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(30);
  // In sRGB, the green of that orange is 0.53 of its red.
  for (const [red, green, blue] of sides)
    expect([green / red, blue / red]).toEqual([0.53, 0].map((share) => expect.closeTo(share, 0.7)));
  const { id } = await editor.object('kept');
  const material = await page.evaluate((id) => sinewViewer.troupe.figures.get(id)?.parts[0].material.toJSON(), id);
  expect(material).toMatchObject({ type: 'MeshStandardMaterial', metalness: 0, roughness: 1 });
});
