import type { Locator, Page } from '@playwright/test';
import fs from 'node:fs';
import { type Editor, expect, middleOf, test } from './support';

interface Saved {
  parameters: { name: string }[];
  trees: {
    name: string;
    parameter?: string;
    spacing?: string;
    children: { clip?: string; tree?: string; threshold?: number; position?: number[] }[];
  }[];
  layers: {
    states: { name: string; transitions?: object[] }[];
    machines?: object[];
    anyState?: object[];
    mask?: object;
  }[];
}

const graphOf = async (editor: Editor) => (await editor.object('mannequin')).graph as Saved;
const nodeIn = (window: Locator, name: string) =>
  window.getByRole('application').getByRole('group', { name, exact: true });

async function pick(page: Page, ...labels: string[]): Promise<void> {
  for (const name of labels) await page.getByRole('menuitem', { name, exact: true }).click();
}

async function type(field: Locator, text: string): Promise<void> {
  await field.fill(text);
  await field.press('Enter');
}

async function openStates(editor: Editor, button: string): Promise<Locator> {
  await editor.standStill();
  const window = await editor.window('States');
  await editor.picture('states-none');
  await window.getByRole('button', { name: button }).click();
  await expect(nodeIn(window, 'Entry')).toBeVisible();
  return window;
}

const enlarge = (page: Page) => page.getByRole('button', { name: 'Enlarge the dock' }).click();

test('the preset plays, follows its parameters, and is saved and loaded', async ({ editor, page }) => {
  const window = await openStates(editor, 'Locomotion preset');
  await expect(nodeIn(window, 'Move')).toHaveAttribute('aria-current', 'true');
  await editor.picture('states-preset');

  await window.getByRole('checkbox', { name: 'grounded' }).uncheck();
  await type(window.getByRole('textbox', { name: 'vy' }), '-5');
  await expect(nodeIn(window, 'Fall')).toHaveAttribute('aria-current', 'true');
  await window.getByRole('checkbox', { name: 'grounded' }).check();
  await expect(nodeIn(window, 'Move')).toHaveAttribute('aria-current', 'true');

  await nodeIn(window, 'Move').dblclick();
  const run = window.getByRole('button', { name: /^run at/i });
  const top = await middleOf(run);
  await editor.drag(await middleOf(window.getByLabel('Diagram', { exact: true })), { x: top.x + 20, y: top.y + 40 });
  await expect(run).toContainText('100%');
  const { id } = await editor.object('mannequin');
  await expect.poll(async () => (await editor.state()).objects[id].parameters?.speed).toBeGreaterThan(2);
  await editor.picture('states-speed-tree');
  await window.getByLabel('Breadcrumbs').getByRole('button').first().click();

  const preset = await graphOf(editor);
  await window.getByRole('button', { name: 'Graph', exact: true }).click();
  const file = await editor.downloaded(() => pick(page, 'Save the graph'));
  expect(JSON.parse(fs.readFileSync(file, 'utf8'))).toEqual(preset);

  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll(/"clip": "fall"/gi, '"clip": "<b>drop</b>"'));
  await window.getByRole('button', { name: 'Graph', exact: true }).click();
  await editor.choose([file], () => pick(page, 'Load a graph…'));
  await window.getByRole('button', { name: '1 fault' }).click();
  await page.getByRole('menuitem').click();
  await expect(window.getByLabel('Details')).toContainText('there is no clip "<b>drop</b>"');
  await editor.picture('states-fault');
  await window.getByLabel('Motion', { exact: true }).selectOption({ label: 'fall' });
  await expect(nodeIn(window, 'Move')).toHaveAttribute('aria-current', 'true');
  expect(await graphOf(editor)).toEqual(preset);
});

test('a machine is built with the pointer and the keys', async ({ editor, page }) => {
  const window = await openStates(editor, 'Start empty');
  await enlarge(page);
  const [details, canvas] = [window.getByLabel('Details'), window.getByRole('application')];
  await window.getByRole('button', { name: 'Add', exact: true }).click();
  await pick(page, 'Empty state');
  await type(details.getByLabel('Name', { exact: true }), 'Rest');
  await canvas.click({ button: 'right', position: { x: 330, y: 90 } });
  await pick(page, 'State from a clip', 'wave (built-in)');
  await expect(window.getByRole('button', { name: '1 fault' })).toBeVisible();
  await details.getByLabel('Loop').click();

  await window.getByRole('button', { name: 'Add a parameter' }).click();
  await pick(page, 'Trigger');
  await nodeIn(window, 'Rest').hover();
  await editor.drag(await middleOf(window.getByLabel('Transition from Rest')), await middleOf(nodeIn(window, 'wave')));
  await details.getByRole('button', { name: 'Add a condition' }).click();
  await details.getByLabel('Exit time').click();
  await type(details.getByLabel('Fade', { exact: true }), '0.4');
  await details.getByLabel('Inertialize').click();
  await details.getByLabel('Interrupted by').selectOption('destination');
  await type(window.getByLabel('Parameter name'), 'greet');
  await expect
    .poll(async () => (await graphOf(editor)).layers[0].states[0].transitions)
    .toEqual([{ to: 'wave', when: ['greet'], fade: 0.4, inertial: true, interruption: 'destination' }]);
  await editor.picture('states-transition');
  await window.getByRole('button', { name: 'Fire greet' }).click();
  await expect(nodeIn(window, 'wave')).toHaveAttribute('aria-current', 'true');

  await window.getByLabel('Transition from wave').press('Enter');
  await nodeIn(window, 'Rest').press('Enter');
  await expect(window.getByRole('button', { name: 'wave to Rest' })).toHaveAttribute('aria-pressed', 'true');
  await nodeIn(window, 'Any State').click({ button: 'right' });
  await pick(page, 'Make a transition');
  await nodeIn(window, 'wave').click();
  await expect.poll(async () => (await graphOf(editor)).layers[0].anyState).toEqual([{ to: 'wave', when: ['greet'] }]);

  const placeOfRest = async () => (await editor.object('mannequin')).graph_layout?.Base[''].Rest[1];
  const [before, from] = [Number(await placeOfRest()), await middleOf(nodeIn(window, 'Rest'))];
  await editor.drag(from, { x: from.x, y: from.y + 80 });
  await expect.poll(placeOfRest).toBe(before + 80);
  await page.keyboard.press('ArrowUp');
  await expect.poll(placeOfRest).toBe(before + 70);

  await window.getByRole('button', { name: 'Add', exact: true }).click();
  await pick(page, 'Sub-machine');
  await expect(nodeIn(window, 'Machine')).toBeVisible();
  await nodeIn(window, 'wave').click();
  await editor.picture('states-state');
  await details.getByLabel('Stands in').selectOption('Machine');
  await expect(window.getByLabel('Breadcrumbs')).toHaveText('BaseMachine');
  await editor.picture('states-inside');
  await nodeIn(window, 'Up to Base').dblclick();
  await nodeIn(window, 'Machine').click();
  await page.keyboard.press('Delete');
  await expect.poll(async () => (await graphOf(editor)).layers).toEqual([{ name: 'Base', states: [{ name: 'Rest' }] }]);
  await page.keyboard.press('Control+z');
  await expect(window.getByRole('button', { name: 'Rest to wave' })).toBeAttached();

  await window.getByRole('tab', { name: 'Layers' }).click();
  await window.getByRole('button', { name: 'Add a layer' }).click();
  await expect(window.getByLabel('Breadcrumbs')).toHaveText('Layer');
  await details.getByLabel('Move only some of the body').click();
  await details.getByLabel('Right arm').click();
  await expect.poll(async () => (await graphOf(editor)).layers[1].mask).toEqual({ parts: ['rightArm'] });
  await editor.picture('states-layer');
});

test('blend trees sort themselves, nest, and show their weights as points are dragged', async ({ editor, page }) => {
  const window = await openStates(editor, 'Start empty');
  await enlarge(page);
  const details = window.getByLabel('Details');
  const add = async (...labels: string[]) => {
    await window.getByRole('button', { name: 'Add', exact: true }).click();
    await pick(page, ...labels);
    await editor.idle();
  };
  const point = (name: string) => window.getByRole('button', { name: new RegExp(`^${name} at`) });
  const children = async () => (await graphOf(editor)).trees[0].children;
  await add('State from a new blend tree');
  await nodeIn(window, 'Blend Tree').dblclick();
  for (const clip of ['run (built-in)', 'idle (built-in)', 'walk']) await add('Clip', clip);

  await expect(point('idle')).toHaveAccessibleName('idle at 0.5');
  await type(window.getByRole('textbox', { name: 'blend' }), '0.2');
  await expect(point('run')).toContainText('60%');
  await expect(point('idle')).toContainText('40%');
  const [zero, one] = [await middleOf(point('run')), await middleOf(point('walk'))];
  await editor.drag(zero, { x: zero.x + 0.75 * (one.x - zero.x), y: zero.y });
  await expect.poll(children).toEqual([
    { clip: 'idle', threshold: 0.5 },
    { clip: 'run', threshold: expect.closeTo(0.75, 1) },
    { clip: 'walk', threshold: 1 },
  ]);
  await details.getByLabel('Thresholds').selectOption('speed');
  await expect.poll(async () => (await children()).map(({ clip }) => clip)).toEqual(['idle', 'walk', 'run']);
  await editor.picture('states-1d');

  await details.getByLabel('Tree type').selectOption('freeformDirectional');
  await expect(point('run')).toHaveAccessibleName('run at 1, 0');
  await add('New blend tree');
  await expect(point('Blend Tree 2')).toBeVisible();
  const [centre, right] = [await middleOf(point('idle')), await middleOf(point('run'))];
  await editor.drag({ x: centre.x - 40, y: centre.y - 40 }, { x: (centre.x + right.x) / 2, y: centre.y });
  await expect(point('run')).toContainText(/(49|50|51)%/);
  await editor.drag(right, { x: right.x, y: centre.y - (right.x - centre.x) });
  await expect.poll(async () => (await children())[2].position).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
  await editor.picture('states-2d');
  await point('walk').click();
  await details.getByLabel('Mirror').click();
  await type(details.getByLabel('Speed', { exact: true }), '2');
  await expect.poll(async () => (await children())[1]).toMatchObject({ clip: 'walk', mirror: true, speed: 2 });

  await point('Blend Tree 2').dblclick();
  await type(details.getByLabel('Tree name'), 'Face');
  await expect(window.getByLabel('Breadcrumbs')).toHaveText('BaseBlend TreeFace');
  await details.getByLabel('Tree type').selectOption('direct');
  await add('Clip', 'idle');
  await add('Clip', 'walk');
  await details.getByLabel('Normalise').click();
  await type(window.getByRole('textbox', { name: 'weight 2' }), '3');
  await expect(window.getByLabel('Weights')).toContainText(/25%.*75%/);
  await window.getByLabel('Weights').getByRole('slider', { name: 'Slide weight', exact: true }).fill('2');
  await expect(window.getByLabel('Weights')).toContainText(/40%.*60%/);
  await editor.picture('states-direct');
  await window.getByLabel('Breadcrumbs').getByRole('button', { name: 'Blend Tree' }).click();
  await window.getByRole('radio', { name: 'Nodes' }).click();
  await expect(window.getByRole('application').getByRole('group')).toHaveCount(7);
  expect((await children())[3].tree).toBe('Face');
  await editor.picture('states-nodes');

  // Delete takes the child with the tree that only it played, and never the character.
  await nodeIn(window, 'Face').click();
  await page.keyboard.press('Delete');
  await expect.poll(async () => (await graphOf(editor)).trees.map(({ name }) => name)).toEqual(['Blend Tree']);
  await details.getByText('Positions').click();
  await page.keyboard.press('Delete');
  await editor.idle();
  expect(await children()).toHaveLength(3);
});

test('a tree takes a new parameter and a clip of the Explorer, each as one undo step', async ({ editor, page }) => {
  await editor.apply({ command: 'import', file: 'builtin:wave' });
  const window = await openStates(editor, 'Start empty');
  await enlarge(page);
  const tree = async () => (await graphOf(editor)).trees[0];
  const parameters = async () => (await graphOf(editor)).parameters.map(({ name }) => name);
  const clips = async () => Object.keys((await editor.object('mannequin')).clips ?? {}).sort();
  await window.getByRole('button', { name: 'Add', exact: true }).click();
  await pick(page, 'State from a new blend tree');
  await nodeIn(window, 'Blend Tree').dblclick();

  const picker = window.getByRole('combobox', { name: 'Parameter', exact: true });
  await picker.selectOption('New parameter…');
  await type(page.getByRole('dialog', { name: 'New parameter' }).getByRole('textbox'), 'mood');
  await expect(picker).toHaveValue('mood');
  expect(await parameters()).toEqual(['blend', 'mood']);

  await window.getByRole('button', { name: 'Add', exact: true }).click();
  await pick(page, 'Clip', 'wave (Explorer)');
  await expect.poll(tree).toMatchObject({ parameter: 'mood', children: [{ clip: 'wave' }] });
  expect(await clips()).toEqual(['walk', 'wave']);
  expect((await editor.object('mannequin')).playing).toBeUndefined();

  await page.keyboard.press('Control+z');
  await expect.poll(clips).toEqual(['walk']);
  expect((await tree()).children ?? []).toEqual([]);
  await page.keyboard.press('Control+z');
  await expect.poll(parameters).toEqual(['blend']);
  await expect(picker).toHaveValue('blend');
});
