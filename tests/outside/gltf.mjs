// Reading GLB files, and asking the Khronos validator about them.
import fs from 'node:fs';
import path from 'node:path';
import validator from 'gltf-validator';

/** The JSON and the BIN chunk of a GLB. A .gltf has no BIN. */
export function readGltf(file) {
  const bytes = fs.readFileSync(file);
  if (bytes.toString('latin1', 0, 4) !== 'glTF') return { json: JSON.parse(bytes), binary: null };
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.subarray(20, jsonEnd)), binary: bytes.subarray(jsonEnd + 8) };
}

/** The validator's errors, each with a `code` and a `pointer`. */
export async function validatorErrors(file) {
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) =>
      new Uint8Array(fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri)))),
  });
  return report.issues.messages.filter((message) => message.severity === 0);
}

/** The errors of `output` whose kind `input` does not have as often. */
export async function addedErrors(input, output) {
  const errors = await validatorErrors(output);
  if (errors.length === 0) return [];
  const allowed = (await validatorErrors(input)).map((error) => error.code);
  return errors.filter(({ code }) => !allowed.includes(code) || !allowed.splice(allowed.indexOf(code), 1));
}

/** A GLB of `json` with a float accessor for each of `accessors`, which are lists of equally long rows. */
export function packGlb(json, accessors) {
  const binary = Buffer.from(new Float32Array(accessors.flat(2)).buffer);
  let end = 0;
  const described = accessors.map((rows) => {
    const byteOffset = end;
    end += rows.flat().length * 4;
    const type = rows[0].length === 1 ? 'SCALAR' : `VEC${rows[0].length}`;
    return { bufferView: 0, byteOffset, componentType: 5126, count: rows.length, type };
  });
  const data = { accessors: described, bufferViews: [{ buffer: 0, byteLength: end }], buffers: [{ byteLength: end }] };
  const text = Buffer.from(JSON.stringify({ ...json, ...(end > 0 && data) }));
  const word = (number) => Buffer.from(new Uint32Array([number]).buffer);
  const chunk = (type, bytes) => Buffer.concat([word(bytes.length), Buffer.from(type), bytes]);
  const chunks = Buffer.concat([
    chunk('JSON', Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')])),
    ...(end > 0 ? [chunk('BIN\0', binary)] : []),
  ]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + chunks.length), chunks]);
}
