import { chromium } from 'playwright-core';
import { findOnPath } from './programs.mjs';

const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export function findChromium() {
  return (
    process.env.RPT_LENS_CHROMIUM || ['chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean)
  );
}

/** A headless browser that reaches only this machine. */
export function launchChromium() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium was not found. Put it on PATH, or name it in RPT_LENS_CHROMIUM.');
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS });
}
