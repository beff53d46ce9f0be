// The worker in which a scene lives. It carries out one order at a time.
import { type Bytes, type Instance, instantiate, pack, type Services, unpack } from '../wasm/bridge.js';
import { studioGlue, studioParts } from '../wasm/built.js';
import { type Codec, codecLoaders } from '../wasm/codecs.js';
import { node, today } from '../wasm/platform.js';
import { cancelled, causeOf, SinewError } from './error.js';
import {
  anyDroppedFolder,
  dataFolder,
  type Order,
  type Outcome,
  type Reply,
  type Request,
  type WantedDownload,
  type WorkerMessage,
} from './protocol.js';
import type { Progress } from './types.js';
import { Wants } from './wants.js';
import { WorkerFiles } from './worker-files.js';

interface Desk extends Instance {
  _sinew_studio_serve(parcel: number): number;
}

interface Port {
  postMessage(message: WorkerMessage, transfer?: ArrayBuffer[]): void;
  addEventListener(type: 'message', listener: (event: { data: Order }) => void): void;
}

const PROGRESS_EVERY_MS = 50;
/** Calls that change nothing, or nothing but what they set, and so can be made again after a success. */
const REPEATABLE = new Set(['ask', 'preview', 'hold']);

const port = (node?.getBuiltinModule('node:worker_threads').parentPort ?? globalThis) as unknown as Port;
const wants = new Wants();
const disk = new WorkerFiles(wants);
const codecs = new Map<string, Codec | SinewError>();
const downloads = new Map<string, Bytes | SinewError>();
let desk: Desk;
let wanted: WantedDownload | undefined;
let latest: Progress | undefined;
let toldAtMs = 0;

function progress({ done, total, doing }: Progress): void {
  if (wants.any || wanted) throw cancelled();
  latest = { done, total, doing: doing.replace(anyDroppedFolder, '') };
  if (done === 1 && total === 1) return;
  if (performance.now() - toldAtMs < PROGRESS_EVERY_MS) return;
  toldAtMs = performance.now();
  port.postMessage({ progress: latest });
}

// The page downloads, so that the scene plays on meanwhile.
function download({ url, most_bytes }: WantedDownload): Bytes {
  const found = downloads.get(url);
  if (!found) wanted ??= { url, most_bytes, before: latest };
  if (!found || found instanceof SinewError) throw found ?? cancelled();
  return found;
}

const services: Services = {
  ...disk.services(),
  ...Object.fromEntries(
    Object.entries(codecLoaders).map(([name, load]) => [
      name,
      (request: never) => wants.take(codecs, name, load)(request),
    ]),
  ),
  surroundings: () => ({ today: today(), data_folder: dataFolder }),
  progress,
  download,
};

async function carryOut(request: Request, outcome: Outcome, buffers: ArrayBuffer[]): Promise<Reply> {
  const serve = (given: Request): Reply => {
    const reply = unpack<Reply>(desk, desk._sinew_studio_serve(pack(desk, given)), buffers);
    if (reply.crash !== undefined) throw new Error(reply.crash);
    if (reply.news ?? reply.messages) outcome.tidings.push({ ...reply, value: undefined });
    return reply;
  };
  for (;;) {
    const codecCount = codecs.size;
    const reply = serve(request);
    if (!wants.any) return reply;
    while (wants.any) {
      await wants.arrival();
      if (codecs.size > codecCount) serve({ call: 'reread' });
    }
    const isDone = request.call === 'receive' || (!reply.error && !REPEATABLE.has(request.call));
    if (isDone) return reply;
  }
}

async function take(order: Order): Promise<void> {
  const outcome: Outcome = { tidings: [], written: new Map() };
  const buffers: ArrayBuffer[] = [];
  try {
    if (order.module) desk = await instantiate<Desk>(await studioGlue(), order.module, services, studioParts());
    disk.files = order.files ?? disk.files;
    for (const [url, result] of order.downloads ?? []) {
      downloads.set(url, result instanceof Blob ? new Uint8Array(await result.arrayBuffer()) : new SinewError(result));
    }
    const { value, error } = await carryOut(order.request, outcome, buffers);
    Object.assign(outcome, { value, error, wanted, written: disk.finish() });
  } catch (error) {
    outcome.crash = causeOf(error);
  }
  // A codec that could not be fetched is tried again by the next order.
  for (const [name, codec] of codecs) if (codec instanceof SinewError) codecs.delete(name);
  downloads.clear();
  wanted = latest = undefined;
  toldAtMs = 0;
  port.postMessage({ outcome }, buffers);
}

port.addEventListener('message', ({ data }) => void take(data));
