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
