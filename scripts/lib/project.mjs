import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(fileURLToPath(import.meta.url), '../../..');

export function inProject(...segments) {
  return path.join(root, ...segments);
}

export function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}

export const manifest = readJson(inProject('package.json'));
export const vsixFile = inProject(`${manifest.name}-${manifest.version}.vsix`);
