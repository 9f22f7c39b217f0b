import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Those run inside an editor, through scripts/lib/editor-tests.mjs.
    exclude: ['test/editor/**'],
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
