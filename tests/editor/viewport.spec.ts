import fs from 'node:fs';
import type { Viewer } from '../../web/drawing';
import type { Point } from '../../web/package/src/studio/index.js';
import { corpus, type Editor, expect, test } from './support';
import { distance, type Pixel, shifted, Viewport } from './support/viewport';

declare const sinewViewer: Viewer;

const positionOf = async (editor: Editor, name: string) => (await editor.object(name)).position as Point;
const cameraPlace = (editor: Editor) => editor.page.evaluate(() => sinewViewer.orbit.camera.position.toArray());

test('the mannequin walks, and is orbited, selected, moved and turned', async ({ editor }) => {
  const { page } = editor;
  const view = new Viewport(page);
  const foot = await view.placeOf('mannequin', 'leftFoot');
  await expect.poll(async () => distance(await view.placeOf('mannequin', 'leftFoot'), foot)).toBeGreaterThan(0.1);
  await editor.picture('viewport');
  await editor.standStill();

  await test.step('a still scene is not drawn again', async () => {
    await view.settled();
    const picturesDuring = (frames: number) =>
      page.evaluate(async (frames) => {
        let pictures = 0;
        const end = sinewViewer.onDraw(() => ++pictures);
        for (let frame = 0; frame < frames; ++frame) await sinewViewer.settled();
        end();
        return pictures;
      }, frames);
    expect(await picturesDuring(10)).toBeLessThanOrEqual(1); // The last coarse picture may be sharpened.
  });

  await test.step('clicks select, and a drag orbits', async () => {
    const beside = await view.pixelOf([1.2, 1.2, 0]);
    await view.click(beside);
    await expect(view.handleShape('Move along X')).toHaveCount(0);
    await view.click(await view.object('mannequin'));
    await expect(view.handleShape('Move along X')).toHaveCount(1);
    const before = await cameraPlace(editor);
    await editor.drag(beside, shifted(beside, -25, 20));
    await view.settled();
    expect(distance(await cameraPlace(editor), before)).toBeGreaterThan(0.5);
    await expect(view.handleShape('Move along X')).toHaveCount(1);
  });

  await test.step('a drag follows the pointer, and is one undo step', async () => {
    const [from, to] = [await view.pixelOf([0.2, 0, 0]), await view.pixelOf([0.7, 0, 0])];
    await editor.drag(from, to);
    await expect.poll(() => positionOf(editor, 'mannequin')).toEqual([expect.closeTo(0.5, 1.5), 0, 0]);
    expect((await view.placeOf('mannequin', 'hips'))[0]).toBeCloseTo(0.5, 1);
    await page.keyboard.press('Control+z');
    await expect.poll(() => positionOf(editor, 'mannequin')).toEqual([0, 0, 0]);
  });

  await test.step('Escape takes a drag back', async () => {
    const arrow = await view.handle('Move along Y');
    const height = async () => (await view.placeOf('mannequin', 'hips'))[1];
    const standing = await height();
    await page.mouse.move(arrow.x, arrow.y);
    await page.mouse.down();
    await page.mouse.move(arrow.x, arrow.y - 50, { steps: 2 });
    await expect.poll(height).toBeGreaterThan(standing + 0.1);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await expect.poll(height).toBeCloseTo(standing, 4);
    expect(await positionOf(editor, 'mannequin')).toEqual([0, 0, 0]);
  });

  await test.step('the keyboard nudges, and a ring turns in steps of 15° with Ctrl', async () => {
    await view.handleShape('Move along Z').press('ArrowUp');
    await expect.poll(() => positionOf(editor, 'mannequin')).toEqual([0, 0, 0.05]);
    await page.keyboard.press('e');
    const ring = await view.handle('Turn about Y');
    await page.keyboard.down('Control');
    await editor.drag(ring, shifted(ring, 40, 0));
    await page.keyboard.up('Control');
    await expect.poll(async () => (await editor.object('mannequin')).rotation?.[1]).toBeGreaterThan(0.1);
    const [x, y, z, w = 1] = (await editor.object('mannequin')).rotation ?? [0, 0, 0];
    const steps = (2 * Math.atan2(y, w)) / (Math.PI / 12);
    expect([x, z, steps]).toEqual([0, 0, Math.round(steps)].map((value) => expect.closeTo(value, 4)));
  });

  await test.step('F brings a far object into view, and its menu leads to the Skeleton panel', async () => {
    await editor.apply({ command: 'set_object', object: 'mannequin', position: [40, 0, -25] });
    await page.keyboard.press('f');
    await view.click(await view.object('mannequin'), 'right');
    await page.getByRole('menuitem', { name: 'Character' }).click();
    await editor.picture('viewport-menu');
    await page.getByRole('menuitem', { name: 'Skeleton…' }).click();
    await expect(editor.panel('Skeleton')).toBeVisible();
  });
});

// A metre square that faces +Z, whose texture is red above and blue below.
async function signpost(editor: Editor): Promise<string> {
  const image = await editor.page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    for (const [row, fillStyle] of ['red', 'blue'].entries())
      Object.assign(context, { fillStyle }).fillRect(0, 4 * row, 8, 4);
    return canvas.toDataURL();
  });
  const corners = [0, 1, 2, 0, 2, 3].map((corner) => [corner % 3 ? 1 : 0, corner > 1 ? 1 : 0]);
  const numbers = [
    ...corners.flatMap(([x, y]) => [x - 0.5, y, 0]),
    ...corners.flatMap(([x, y]) => [x, 1 - y]),
    ...corners.flatMap(([, y]) => [0, y / 2, 0]),
  ];
  const bytes = Buffer.from(new Float32Array(numbers).buffer);
  const accessor = (first: number, type: string) => ({
    bufferView: 0,
    byteOffset: 4 * first,
    componentType: 5126,
    count: 6,
    type,
  });
  const primitive = { attributes: { POSITION: 0, TEXCOORD_0: 1 }, targets: [{ POSITION: 2 }], material: 0 };
  const file = test.info().outputPath('signpost.gltf');
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [primitive], weights: [1] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: image }],
    accessors: [accessor(0, 'VEC3'), accessor(18, 'VEC2'), accessor(30, 'VEC3')],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
  };
  fs.writeFileSync(file, JSON.stringify(gltf));
  return file;
}

test('a dropped model stands where it fell, with its texture and morph, and a clip goes to whom it fell on', async ({
  editor,
}) => {
  const view = new Viewport(editor.page);
  await editor.standStill();
  await editor.drop([await signpost(editor)], await view.pixelOf([1.4, 0, -0.6]));
  await expect.poll(async () => Object.keys((await editor.document()).objects)).toHaveLength(2);
  const [x, y, z] = await positionOf(editor, 'signpost');
  expect(distance([x, y, z], [1.4, 0, -0.6])).toBeLessThan(0.1);
  const strongestAt = async (height: number) => {
    const color = await view.colorAt(await view.pixelOf([x - 0.3, height, z]));
    return color.findIndex((part) => part > 120 && color.every((other) => other === part || other < part / 2));
  };
  // The morph makes it half as tall again.
  expect([await strongestAt(0.55), await strongestAt(1.25), await strongestAt(1.6)]).toEqual([2, 0, -1]);

  await test.step('held in a turned hand, it still moves along the arrow', async () => {
    const { id } = await editor.object('signpost');
    const inWorld = async () => (await editor.state()).objects[id].position;
    await editor.apply({ command: 'set_object', object: 'mannequin', rotation: [0, 70, 0], scale: 0.8 });
    await editor.apply({ command: 'attach', object: id, to: 'mannequin', socket: 'leftHand' });
    const [x, y, z] = await inWorld();
    await view.settled();
    await view.handleShape('Move along X').press('ArrowRight');
    await expect.poll(async () => distance(await inWorld(), [x + 0.05, y, z])).toBeLessThan(1e-3);
    await editor.apply({ command: 'detach', object: id });
  });

  await editor.drop([corpus('clips/glb/ual1_run.glb')], await view.object('mannequin'));
  await expect.poll(async () => (await editor.object('mannequin')).playing).toBeTruthy();
  expect((await editor.object('signpost')).playing).toBeUndefined();
});

test('the heat map shows the picked bone, and a stroke on a moved model paints where it is seen', async ({
  editor,
}) => {
  const { page } = editor;
  const view = new Viewport(page);
  await editor.standStill();
  await editor.apply({ command: 'set_object', object: 'mannequin', position: [3, 0, 0], rotation: [0, 15, 0] });
  await view.lookFrom('Front');
  await editor.menu('Character', 'Skeleton…');
  await editor.panel('Skeleton').getByRole('tab', { name: 'Weights' }).click();
  const shin = await view.bone('leftLowerLeg');
  await view.click(shin);
  await editor.panel('Skeleton').getByRole('radio', { name: 'Paint' }).click();
  const isCold = async (pixel: Pixel) => {
    const color = await view.colorAt(pixel);
    return Math.max(...color) - Math.min(...color) < 60;
  };
  const [belly, arm] = [shifted(await view.bone('spine'), 12, 0), shifted(await view.bone('rightUpperArm'), 0, 5)];
  await expect.poll(() => isCold(shin)).toBe(false);
  expect(await isCold(belly)).toBe(true);

  const unpainted = (await editor.object('mannequin')).model;
  await page.mouse.move(belly.x, belly.y + 15);
  await page.mouse.down();
  await page.mouse.move(belly.x, belly.y - 25, { steps: 2 });
  await expect.poll(() => isCold(belly)).toBe(false);
  await page.mouse.up();
  await expect.poll(async () => (await editor.object('mannequin')).model).not.toBe(unpainted);
  await editor.picture('viewport-weights');
  expect([await isCold(belly), await isCold(arm)]).toEqual([false, true]);

  const painted = (await editor.object('mannequin')).model;
  await editor.panel('Skeleton').getByRole('radio', { name: 'Erase' }).click();
  await editor.panel('Skeleton').getByRole('slider', { name: 'Strength' }).press('End');
  await editor.panel('Skeleton').getByRole('slider', { name: 'Radius' }).fill('12');
  await page.mouse.move(belly.x, belly.y + 15);
  await page.mouse.down();
  for (const down of [-25, 15, -25]) await page.mouse.move(belly.x, belly.y + down, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await editor.object('mannequin')).model).not.toBe(painted);
  await expect.poll(() => isCold(belly)).toBe(true);
  expect(await isCold(shin)).toBe(false);

  for (const cold of [false, true]) {
    await page.keyboard.press('Control+z');
    await expect.poll(() => isCold(belly)).toBe(cold);
  }
});

test('one click on Play possesses a fresh character, for keys and a gamepad', async ({ editor }) => {
  const { page } = editor;
  const view = new Viewport(page);
  const { id } = await editor.object('mannequin');
  const now = async () => (await editor.state()).objects[id];
  await view.lookFrom('Front');
  await editor.panel('Viewport').getByRole('button', { name: 'Play' }).click();
  await expect(editor.panel('Viewport').getByRole('button', { name: 'Stop' })).toBeVisible();
  await editor.picture('viewport-play');

  // From the front, the right of the screen is +X.
  await page.keyboard.down('d');
  await expect.poll(async () => (await now()).position[0]).toBeGreaterThan(1);
  await page.keyboard.up('d');
  expect(Math.abs((await now()).position[2])).toBeLessThan(0.05);
  expect((await cameraPlace(editor))[0]).toBeGreaterThan(0.5);

  // Slow falling keeps a jump in the air for as long as a slow machine needs to see it.
  await editor.apply({ command: 'set_scene', gravity: 1 });
  await page.keyboard.press('Space');
  await expect.poll(async () => (await now()).position[1], { intervals: [50] }).toBeGreaterThan(0.2);
  await editor.apply({ command: 'set_scene', gravity: 100 });
  await expect.poll(async () => (await now()).grounded).toBe(true);
  await editor.apply({ command: 'set_scene', gravity: 1 });

  await page.evaluate(() => {
    const pad = { connected: true, axes: [0, -1, 0, 0], buttons: [{ pressed: true }] };
    navigator.getGamepads = () => [pad as unknown as Gamepad];
  });
  await expect.poll(async () => (await now()).position[1], { intervals: [50] }).toBeGreaterThan(0.2);
  await expect.poll(async () => (await now()).position[2]).toBeLessThan(-0.5);

  await page.keyboard.press('Escape');
  await expect.poll(async () => (await now()).position).toEqual([0, 0, 0]);
  await expect(editor.panel('Viewport').getByRole('button', { name: 'Play' })).toBeVisible();
});
