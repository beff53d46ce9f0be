// Fetches a part of a module when one of its functions is first called. bindings/wasm/split cuts them out.
import { causeOf } from '../studio/error.js';
import { readBinaryNow } from './platform.js';

type Callable = (...values: unknown[]) => unknown;

function compilePart(name: string, url: URL): WebAssembly.Module {
  try {
    return new WebAssembly.Module(readBinaryNow(url));
  } catch (error) {
    throw new Error(`Sinew's code for ${name} cannot be loaded (${causeOf(error)})`, { cause: error });
  }
}

/**
 * Instantiates a module whose `parts` come later. The caller of a missing function is deep in the library and cannot
 * await, so the fetch blocks, which only a worker may do.
 */
export async function instantiateInParts(
  module: WebAssembly.Module,
  imports: WebAssembly.Imports,
  parts: Record<string, URL>,
): Promise<WebAssembly.Instance> {
  const placeholders: WebAssembly.Imports = {};
  for (const { module: space, name: slot } of WebAssembly.Module.imports(module)) {
    const [mark, part] = space.split('.');
    if (mark !== 'part') continue;
    (placeholders[space] ??= {})[slot] = (...values: unknown[]) => {
      // A part puts its functions into the table, over their placeholders.
      new WebAssembly.Instance(compilePart(part, parts[part]), { primary: instance.exports });
      const table = instance.exports.__indirect_function_table as WebAssembly.Table;
      return (table.get(Number(slot)) as Callable)(...values);
    };
  }
  const instance = await WebAssembly.instantiate(module, { ...imports, ...placeholders });
  return instance;
}
