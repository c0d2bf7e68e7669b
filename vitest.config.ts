import { defineConfig } from 'vitest/config';

const alias = { '~': import.meta.dirname };

export default defineConfig({
  test: {
    projects: [
      { resolve: { alias }, test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 60_000 } },
      // These install and start real programs, so they get longer and run one file at a time.
      {
        resolve: { alias },
        test: { name: 'real', include: ['test/real/**/*.test.ts'], testTimeout: 300_000, hookTimeout: 900_000, fileParallelism: false },
      },
    ],
  },
});
