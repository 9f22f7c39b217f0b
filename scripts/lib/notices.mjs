import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { inProject, manifest, readJson } from './project.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying)/i;

function noticeOf(folder) {
  const { name, version, license } = readJson(path.join(folder, 'package.json'));
  const file = readdirSync(folder).find((entry) => LICENCE_FILE.test(entry));
  if (!file) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const text = readFileSync(path.join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim();
  return `${name} ${version} (${license})\n\n${text}`;
}

/** The licence of each package that one of the bundled files comes from. */
export function thirdPartyNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(inProject(folder))));
  const heading = `${manifest.displayName} includes the following packages.`;
  return [heading, ...[...notices].sort()].join(`\n\n${'-'.repeat(80)}\n\n`) + '\n';
}
