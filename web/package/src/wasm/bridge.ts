// Between TypeScript and a compiled module. bindings/wasm/script is the other side, and describes parcels.
import { faultOf, SinewError } from '../studio/error.js';
import { instantiateInParts } from './parts.js';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Instance {
  HEAPU8: Bytes;
  _malloc(size: number): number;
}

/** What Emscripten writes beside a module. */
export interface Glue {
  default(settings: object): Promise<Instance>;
}

/** What the library may ask of its host, by name. A thrown `SinewError` becomes the library's error. */
export type Services = Record<string, (request: never) => unknown>;

type ArrayPlace = [path: string[], type: number, address: number, size: number];

const arrayTypes = [Uint8Array, Uint16Array, Uint32Array, Int32Array, Float32Array];

function allocate(instance: Instance, bytes: Uint8Array, spare = 0): number {
  const address = instance._malloc(Math.max(bytes.length + spare, 1)) >>> 0;
  if (address === 0) throw new RangeError('out of memory');
  instance.HEAPU8.set(bytes, address);
  instance.HEAPU8.fill(0, address + bytes.length, address + bytes.length + spare);
  return address;
}

/** Copies a value into the module, which frees it. */
export function pack(instance: Instance, value: unknown): number {
  const arrays: ArrayPlace[] = [];
  const withoutArrays = (part: unknown, path: string[]): unknown => {
    if (ArrayBuffer.isView(part)) {
      const bytes = new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
      arrays.push([path, 0, allocate(instance, bytes), bytes.length]);
      return null;
    }
    if (Array.isArray(part)) return part.map((item, index) => withoutArrays(item, [...path, String(index)]));
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, withoutArrays(item, [...path, key])]));
  };
  return allocate(instance, new TextEncoder().encode(JSON.stringify([withoutArrays(value, []), arrays])), 1);
}

/** Copies an object out of the module. `buffers` gains those of its arrays. */
export function unpack<T extends object>(instance: Instance, parcel: number, buffers: ArrayBuffer[] = []): T {
  const heap = instance.HEAPU8;
  const text = new TextDecoder().decode(heap.subarray(parcel >>> 0, heap.indexOf(0, parcel >>> 0)));
  const [value, arrays] = JSON.parse(text) as [T, ArrayPlace[]];
  for (const [path, type, address, size] of arrays) {
    let parent = value as Record<string, unknown>;
    for (const key of path.slice(0, -1)) parent = parent[key] as Record<string, unknown>;
    const { buffer } = heap.slice(address, address + size);
    parent[path[path.length - 1]] = new arrayTypes[type](buffer);
    buffers.push(buffer);
  }
  return value;
}

export async function instantiate<T extends Instance>(
  glue: Glue,
  module: WebAssembly.Module,
  services: Services,
  parts: Record<string, URL> = {},
): Promise<T> {
  const serve = (parcel: number): number => {
    const request = unpack<{ service: string }>(instance, parcel);
    try {
      return pack(instance, { value: services[request.service](request as never) });
    } catch (error) {
      if (!(error instanceof SinewError)) throw error;
      return pack(instance, { error: faultOf(error) });
    }
  };
  const instance = await new Promise<Instance>((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, take: (made: WebAssembly.Instance) => void): object => {
      instantiateInParts(module, imports, parts).then(take).catch(reject);
      return {};
    };
    glue.default({ serve, instantiateWasm }).then(resolve, reject);
  });
  return instance as T;
}
