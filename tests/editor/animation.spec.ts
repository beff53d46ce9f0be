import type { Locator } from '@playwright/test';
import { corpus, type Editor, expect, middleOf, sinew, test } from './support';
import { distance, Viewport } from './support/viewport';

const leftHandKeys = (posing: object = {}) =>
  (posing as { limbs?: Record<string, { t: number }[] | undefined> }).limbs?.leftHand;

class AnimationWindow {
  constructor(readonly root: Locator) {}

  static async of(editor: Editor): Promise<AnimationWindow> {
    return new AnimationWindow(await editor.window('Animation'));
  }

  button = (name: string | RegExp) => this.root.getByRole('button', { name, exact: true });
  playhead = () => this.root.getByRole('slider', { name: 'Playhead' });
  settings = () => this.root.getByRole('region', { name: 'Clip settings' });

  async type(label: string, text: string | number): Promise<void> {
    const field = this.root.getByRole('textbox', { name: label, exact: true });
    await field.click();
    await field.fill(String(text));
    await this.root.page().keyboard.press('Enter');
  }

  async open(clip: string): Promise<void> {
    await this.root.getByRole('combobox', { name: 'Clip' }).selectOption({ label: clip });
    await expect(this.root.getByLabel('Clip name')).toHaveValue(clip);
  }

  async expectClip(name: string, frames: number): Promise<void> {
    await expect(this.root.getByLabel('Clip name')).toHaveValue(name);
    await expect(this.settings()).toContainText(`30 fps · ${frames} frames`);
  }

  async rig(...items: string[]): Promise<void> {
    await this.button('Rig').click();
    for (const item of items) await this.root.page().getByRole('menu').getByLabel(item, { exact: true }).click();
  }

  /** Where a frame is drawn, on the ruler or in a row. The ruler's own numbers give the scale. */
  async at(frame: number, row?: string): Promise<{ x: number; y: number }> {
    const [zero, ten] = await Promise.all(
      ['0', '10'].map((label) => middleOf(this.root.locator('.ruler text').getByText(label, { exact: true }))),
    );
    const { y } = row ? await middleOf(this.root.locator('.row-label').getByText(row, { exact: true })) : zero;
    return { x: zero.x + ((ten.x - zero.x) * frame) / 10, y };
  }
}

test('a clip is scrubbed, set, trimmed, looped, split, joined and mirrored', async ({ editor, page }) => {
  const window = await AnimationWindow.of(editor);
  const clips = async () => (await editor.object('mannequin')).clips ?? {};
  const place = (bone: string) => new Viewport(page).settledPlaceOf('mannequin', bone);
  const [, frames] = /(\d+) frames/.exec(sinew('clip', 'info', 'builtin:walk')) ?? [];
  await window.expectClip('walk', Number(frames));
  await expect(window.settings()).toContainText('seamless loop');
  await expect(window.root.locator('.contact.left').first()).toBeVisible();

  await editor.drag(await window.at(20), await window.at(4));
  await expect(window.playhead()).toHaveAttribute('aria-valuenow', '4');
  const [left, right] = [await place('leftFoot'), await place('rightFoot')];
  const tenFrames = async () => (await window.at(10)).x - (await window.at(0)).x;
  await window.button('First frame').click();
  const unzoomed = await tenFrames();
  await window.button('Zoom in').click();
  await expect.poll(tenFrames).toBeGreaterThan(1.9 * unzoomed);
  await window.button('Zoom out').click();
  await window.type('Frame', 4);
  await window.button('Mark in').click();
  await window.type('Frame', 20);
  expect(distance(await place('leftFoot'), left)).toBeGreaterThan(0.2);
  await window.button('Next frame').click();
  await page.keyboard.press('.');
  await page.keyboard.press('o');
  await editor.picture('animation');
  await window.button('Trim to 4–22').click();
  await window.expectClip('walk trimmed', 18);
  expect(distance(await place('leftFoot'), left)).toBeLessThan(0.02);

  await window.button('Mirror').click();
  await window.expectClip('walk trimmed mirrored', 18);
  expect(distance(await place('leftFoot'), [-right[0], right[1], right[2]])).toBeLessThan(0.02);
  await expect(window.settings()).toContainText(/loop seam \d/);
  await window.button('Loop it').click();
  await expect(window.settings()).toContainText('seamless loop');
  await window.button('Remove clip').click();
  await expect(window.root).toContainText('No clip is playing');

  await window.open('walk');
  await window.type('Frame', 12);
  await window.button('Split').click();
  await window.expectClip('walk 1', 12);
  await window.button('Join…').click();
  await page.getByRole('dialog').getByLabel('walk 2').check();
  await editor.picture('animation-join');
  await page.getByRole('dialog').getByRole('button', { name: 'Join' }).click();
  await window.expectClip('walk 1 + walk 2', Number(frames));

  await window.type('Clip name', 'Stroll');
  await window.expectClip('Stroll', Number(frames));
  await window.type('Speed', 2);
  await window.root.getByRole('radio', { name: 'Moving' }).click();
  await window.root.getByRole('checkbox', { name: 'Loop' }).setChecked(false);
  await expect.poll(async () => (await clips()).Stroll).toMatchObject({ speed: 2, motion: 'moving' });
  const start = await place('hips');
  for (let times = 0; times < 2; ++times) await window.button('Zoom in').click();
  await window.button('Play clip').click();
  await expect(window.playhead()).toHaveAttribute('aria-valuenow', frames);
  await expect(window.button('Play clip')).toBeVisible();
  expect((await place('hips'))[2] - start[2]).toBeGreaterThan(1);

  // The zoomed timeline has gone along with the playhead.
  await expect(window.playhead()).toBeInViewport();
  await expect(window.root.locator('.ruler text').getByText('0', { exact: true })).toHaveCount(0);
  for (let times = 0; times < 2; ++times) await window.button('Zoom out').click();

  // A pose that is pasted takes neither the speed nor the travel that this character gives the clip.
  await window.root.getByRole('radio', { name: 'In place' }).click();
  await window.type('Frame', 20);
  const copied = [await place('hips'), await place('leftFoot')];
  await window.root.getByRole('radio', { name: 'Moving' }).click();
  await new Viewport(page).click(await window.at(20, 'All keys'));
  await expect(window.root.getByRole('status')).toHaveText(/^\d\d keys$/);
  await page.keyboard.press('Control+c');
  await window.open('walk');
  await window.type('Frame', 4);
  expect(distance(await place('leftFoot'), copied[1])).toBeGreaterThan(0.2);
  await page.keyboard.press('Control+v');
  await expect.poll(async () => distance(await place('leftFoot'), copied[1])).toBeLessThan(2e-3);
  expect(distance(await place('hips'), copied[0])).toBeLessThan(2e-3);
});

test('poses are keyed, and keys are selected, moved and deleted', async ({ editor, page }) => {
  await editor.standStill();
  const window = await AnimationWindow.of(editor);
  const place = () => new Viewport(page).settledPlaceOf('mannequin', 'leftHand');
  const gapAt = async (frame: number, from: Awaited<ReturnType<typeof place>>) => {
    await window.type('Frame', frame);
    return distance(await place(), from);
  };
  await editor.picture('animation-empty');
  await window.button('New clip…').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Point');
  await page.getByRole('dialog').getByRole('button', { name: 'Create' }).click();
  await window.expectClip('Point', 60);
  const rest = await place();

  await window.rig('Expose Bones');
  const view = new Viewport(page);
  await view.click(await view.bone('leftUpperArm'));
  const turnArm = async () => {
    const arm = await view.bone('leftUpperArm');
    await editor.drag(arm, { x: arm.x + 10, y: arm.y - 50 });
    await expect.poll(async () => distance(await place(), rest)).toBeGreaterThan(0.1);
  };
  await window.type('Frame', 20);
  await turnArm();
  expect(await gapAt(21, rest)).toBeLessThan(1e-3);

  await window.type('Frame', 20);
  await window.button('Record').click();
  await turnArm();
  await window.at(20, 'leftUpperArm');
  const raised = await place();
  expect(await gapAt(0, rest)).toBeLessThan(1e-3);
  expect(await gapAt(20, raised)).toBeLessThan(1e-3);

  await editor.drag(await window.at(20, 'leftUpperArm'), await window.at(40, 'leftUpperArm'));
  await expect.poll(() => gapAt(20, raised)).toBeGreaterThan(0.04);
  expect(await gapAt(40, raised)).toBeLessThan(1e-3);
  await window.type('Frame', 30);
  await window.button('Key').click();
  await editor.idle();
  await editor.drag(await window.at(25, 'hips'), await window.at(45, 'leftUpperArm'));
  await expect(window.root.getByRole('status')).toHaveText('2 keys');
  await editor.picture('animation-keys');
  await page.keyboard.press('Control+c');
  await page.keyboard.press('Delete');
  await expect.poll(() => gapAt(40, rest)).toBeLessThan(1e-3);
  await window.button('Record').click();
  await page.keyboard.press('Control+Z');
  await expect.poll(() => gapAt(40, raised)).toBeLessThan(1e-3);

  // The keys of frames 30 and 40 land on 5 and 15, as one undo step.
  await window.type('Frame', 5);
  await page.keyboard.press('Control+v');
  await expect(window.root.getByRole('status')).toHaveText('2 keys');
  await expect.poll(() => gapAt(15, raised)).toBeLessThan(1e-3);
  await page.keyboard.press('Control+Z');
  await expect.poll(() => gapAt(15, raised)).toBeGreaterThan(0.04);
  await window.type('Frame', 40);

  await window.rig('Set Up IK Rig');
  const ikTimes = async () => {
    const { clips, playing = '' } = await editor.object('mannequin');
    return leftHandKeys(clips?.[playing]?.posing)?.map(({ t }) => Math.round(t * 30));
  };
  await expect.poll(ikTimes).toEqual([40]);
  await editor.drag(await window.at(40, 'Left hand IK'), await window.at(50, 'Left hand IK'));
  await expect.poll(ikTimes).toEqual([50]);
  await page.keyboard.press('Shift+ArrowLeft');
  await expect.poll(ikTimes).toEqual([49]);
  await page.keyboard.press('Control+c');
  await window.type('Frame', 10);
  await page.keyboard.press('Control+v');
  await expect.poll(ikTimes).toEqual([10, 49]);
  await page.keyboard.press('Control+Z');
  await expect.poll(ikTimes).toEqual([49]);
  await window.rig('Bake IK Into Keys…');
  const baking = page.getByRole('dialog', { name: 'Bake IK into keys' });
  await expect(baking.getByLabel('Rate', { exact: true })).toHaveValue('30');
  await baking.getByRole('checkbox').setChecked(false);
  await baking.getByRole('button', { name: 'Bake', exact: true }).click();
  await window.expectClip('Point baked', 60);
  expect(await ikTimes()).toBeUndefined();
  expect(await gapAt(5, raised)).toBeLessThan(0.01);

  // The original keeps its targets.
  await window.open('Point');
  expect(await ikTimes()).toEqual([49]);
  await window.root.getByRole('slider', { name: 'IK weight' }).press('Home');
  await expect
    .poll(async () => leftHandKeys((await editor.object('mannequin')).clips?.Point.posing))
    .toMatchObject([{ weight: 0 }]);
  await expect.poll(() => gapAt(0, rest)).toBeLessThan(1e-3);

  await window.rig('Copy a Clip for Editing', 'walk');
  await expect(window.root.getByLabel('Clip name')).toHaveValue('walk copy');

  // A key past the end makes the clip longer.
  await window.type('Frame', 50);
  await window.button('Auto Key').click();
  await turnArm();
  await window.expectClip('walk copy', 50);
  await expect(window.playhead()).toBeInViewport();
});

test('the clips of a model become files that play in their place', async ({ editor, page }) => {
  await editor.standStill();
  await editor.drop([corpus('characters/khronos/RiggedFigure_2017.glb')]);
  const window = await AnimationWindow.of(editor);
  await expect(window.button('Extract clips…')).toBeVisible();
  await window.root.getByRole('combobox', { name: 'Clip' }).selectOption({ index: 1 });
  await window.button('Last frame').click();
  await window.button('Mark out').click();
  await editor.picture('animation-own');
  await window.button('Extract clips…').click();
  await page.getByRole('dialog').getByLabel('Use the files instead').check();
  await page.getByRole('dialog').getByRole('button', { name: 'Extract' }).click();
  await expect(window.button('Extract clips…')).toHaveCount(0);
  const [clip] = Object.values((await editor.object('RiggedFigure_2017')).clips ?? {});
  expect((await editor.document()).files[clip.file ?? ''].name).toMatch(/^RiggedFigure_2017.*\.tpanim$/);
});
