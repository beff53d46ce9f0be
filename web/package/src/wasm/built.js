// Where the compiled modules lie. In the package they are beside this file, and the folder is cut from these paths.
export const studioBinary = () => new URL('../../../../build/wasm/bin/sinew-studio.wasm', import.meta.url);
export const studioParts = () => ({
  editing: new URL('../../../../build/wasm/bin/sinew-studio-editing.wasm', import.meta.url),
  formats: new URL('../../../../build/wasm/bin/sinew-studio-formats.wasm', import.meta.url),
  rigging: new URL('../../../../build/wasm/bin/sinew-studio-rigging.wasm', import.meta.url),
  vrm: new URL('../../../../build/wasm/bin/sinew-studio-vrm.wasm', import.meta.url),
});
export const studioGlue = () => import('../../../../build/wasm/bin/sinew-studio.mjs');
