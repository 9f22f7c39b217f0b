import { vi } from 'vitest';

const askedRuns = Number(process.env.RPT_LENS_PROPERTY_RUNS);

/** Seeded, so that a run can be repeated. RPT_LENS_PROPERTY_RUNS raises the count. */
export const RUNS = { seed: 1_023, numRuns: askedRuns || 150 };

if (askedRuns) vi.setConfig({ testTimeout: 3_600_000 });
