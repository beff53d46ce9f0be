/** Node's `process`, through which its modules come without an import that a bundler would follow. */
export const node = typeof process === 'object' && process.versions?.node ? process : undefined;

/** YYYY-MM-DD in UTC: today, or the day of `SOURCE_DATE_EPOCH`. */
export function today(): string {
  const fixed = Number.parseInt(node?.env.SOURCE_DATE_EPOCH ?? '', 10);
  const date = new Date(fixed * 1000);
  return (Number.isNaN(date.getTime()) ? new Date() : date).toISOString().slice(0, 10);
}

export async function readBinary(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.protocol === 'file:') return node.getBuiltinModule('node:fs').promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Blocks, so in a browser it is for workers alone. */
export function readBinaryNow(url: URL): Uint8Array<ArrayBuffer> {
  if (node) return node.getBuiltinModule('node:fs').readFileSync(url);
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  try {
    request.send();
  } catch (error) {
    throw new Error('the server does not answer', { cause: error });
  }
  if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
  return new Uint8Array(request.response as ArrayBuffer);
}

export async function compile(url: URL): Promise<WebAssembly.Module> {
  // Streaming needs a media type that not every static host gives.
  const streamed = node ? undefined : await WebAssembly.compileStreaming(fetch(url)).catch(() => undefined);
  return streamed ?? WebAssembly.compile(await readBinary(url));
}
