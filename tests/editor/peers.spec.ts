import type { Browser, BrowserContext } from '@playwright/test';
import path from 'node:path';
import { Editor, expect, sinew, temporaryFolder, test } from './support';
import { type Server, sinewEdit } from './support/servers';
import { distance, shifted, Viewport } from './support/viewport';

const servers: Server[] = [];
test.afterEach(() => Promise.all(servers.splice(0).map((server) => server.stop())));

async function serve(scene: string, port = '0'): Promise<Server> {
  servers.push(await sinewEdit([scene, '--port', port], { SINEW_TOKEN: 'a-token-that-is-long-enough-for-a-test' }));
  return servers[servers.length - 1];
}

function stillScene(): string {
  const scene = path.join(temporaryFolder(), 'shared.tpscene');
  sinew('scene', 'new', scene, 'builtin:mannequin');
  return scene;
}

/** A browser of its own, which shares no storage with the others. */
async function join(
  browser: Browser,
  link: string,
  prepare?: (context: BrowserContext) => Promise<void>,
): Promise<Editor> {
  const context = await browser.newContext({ viewport: { width: 1000, height: 600 } });
  await prepare?.(context);
  return new Editor(await context.newPage()).open(link);
}

/** Keeps back the server's files, which are its binary messages, until `release` is called. */
function slowFiles() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const prepare = (context: BrowserContext) =>
    context.routeWebSocket(/./, (page) =>
      page.connectToServer().onMessage(async (message) => {
        if (typeof message !== 'string') await released;
        page.send(message);
      }),
    );
  return { prepare, release };
}

const statusOf = (editor: Editor) => editor.page.getByRole('status', { name: 'Connection' });

/** The model comes after the document, and the panels and the camera then catch up. */
async function expectMannequinToArrive(editor: Editor): Promise<void> {
  await expect(editor.panel('Inspector')).toContainText('54 of 55 humanoid bones');
  await expect(editor.panel('Explorer').locator('.thumbnail img')).toHaveCount(1);
  const top = (await editor.panel('Viewport').boundingBox())?.y ?? 0;
  await expect.poll(async () => (await new Viewport(editor.page).pixelOf([0, 1.7, 0])).y).toBeGreaterThan(top);
}

async function rename(editor: Editor, name: string): Promise<void> {
  const field = editor.panel('Inspector').getByRole('textbox', { name: 'Name', exact: true });
  await field.fill(name);
  await field.press('Enter');
}

test('two browsers and a late joiner agree', async ({ page, browser }) => {
  const first = await new Editor(page).open((await serve(stillScene())).link);
  await expectMannequinToArrive(first);
  await page.getByRole('button', { name: 'Invite' }).click();
  const link = await page.getByRole('dialog').getByLabel('Link').inputValue();
  await first.picture('invite');
  await page.keyboard.press('Escape');
  const second = await join(browser, link);

  const handle = await new Viewport(page).handle('Move along X');
  await first.drag(handle, shifted(handle, 60, 0));
  await expect.poll(async () => (await second.object('mannequin')).position?.[0]).toBeGreaterThan(0.1);
  await rename(second, 'Ada');
  await expect(first.panel('Explorer').getByText('Ada')).toBeVisible();

  // Undo takes back one's own edit, and leaves the other's.
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect.poll(async () => (await second.object('Ada')).position).toEqual([0, 0, 0]);

  // A clip that ends holds its last frame, so every screen comes to rest in the same pose.
  const clip = path.join(temporaryFolder(), 'wave.fbx');
  sinew('convert', 'builtin:wave', '-o', clip);
  sinew('clip', 'trim', clip, '--end', '1', '-o', `${clip}.tpanim`);
  const rest = await new Viewport(page).placeOf('Ada', 'rightHand');
  await second.drop([`${clip}.tpanim`]);
  await expect.poll(async () => (await first.object('Ada')).playing).toBeTruthy();

  const files = slowFiles();
  const late = await join(browser, link, files.prepare);
  for (const panel of [late.panel('Inspector'), await late.window('Animation')])
    await expect(panel).toContainText('Waiting for mannequin.glb to arrive');
  await late.panel('Inspector').getByRole('button', { name: 'Run the check' }).click();
  await expect(late.page.getByRole('status', { name: 'Latest message' })).toContainText('still on its way');
  await expect(late.page.locator('.notice.danger')).toHaveCount(0);
  await late.picture('waiting');
  files.release();
  await expect(late.panel('Inspector')).toContainText('54 of 55 humanoid bones');
  const { id } = await late.object('Ada');
  for (const editor of [first, second, late]) {
    await expect.poll(async () => (await editor.state()).objects[id].phase).toBeGreaterThanOrEqual(1);
    expect(await editor.document()).toEqual(await first.document());
    await expect(statusOf(editor)).toHaveText('Connected, all saved');
  }
  const hands = [];
  for (const editor of [first, second, late]) hands.push(await new Viewport(editor.page).placeOf('Ada', 'rightHand'));
  expect(distance(hands[0], rest)).toBeGreaterThan(0.2);
  for (const hand of hands) expect(distance(hand, hands[0])).toBeLessThan(1e-4);
  for (const editor of [second, late]) await editor.page.context().close();
});

test('a lost connection is shown, and loses no edit', async ({ page }) => {
  const scene = stillScene();
  const server = await serve(scene);
  const editor = await new Editor(page).open(server.link);
  await expectMannequinToArrive(editor);
  await server.stop('SIGKILL');
  await expect(statusOf(editor)).toContainText('Connection lost');
  await rename(editor, 'Kept');
  await expect(statusOf(editor)).toContainText('1 edit will be sent');
  await editor.picture('connection-lost');

  const again = await serve(scene, new URL(server.link).port);
  await expect(statusOf(editor)).toHaveText('Connected, all saved');
  await again.stop();
  expect(sinew('scene', 'show', scene)).toContain('Kept at');
});
