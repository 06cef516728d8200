import { defineConfig } from 'vitest/config'
import { forgetSettings } from './test/environment.ts'

forgetSettings()
// Neither UTC nor the test database's zone, so that code which leans on either fails.
process.env.TZ = 'America/New_York'

/** The files that replace a module. The rest share their modules, which take a second to load. */
const MOCKING = ['app/walk.test.ts', 'app/actions/*.test.ts', 'app/site/images.test.ts']

const project = (name: string, test: object): object => ({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    name,
    env: { PRESSTIME_LOG_LEVEL: 'silent' },
    // One more than CI has cores, since a test spends part of its time waiting for a lease or an instant.
    maxWorkers: 3,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
    ...test,
  },
})

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    globalSetup: 'test/global-setup.ts',
    projects: [
      project('shared', {
        include: ['**/*.test.{ts,tsx}'],
        exclude: ['**/node_modules/**', '.*/**', 'e2e/**', ...MOCKING],
        isolate: false,
      }),
      project('isolated', { include: MOCKING }),
    ],
  },
})
