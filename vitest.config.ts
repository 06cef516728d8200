import { defineConfig } from 'vitest/config'
import { forgetSettings } from './test/environment.ts'

forgetSettings()
// Neither UTC nor the test database's zone, so that code which leans on either fails.
process.env.TZ = 'America/New_York'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['**/*.test.{ts,tsx}'],
    exclude: ['**/node_modules/**', '.*/**', 'e2e/**'],
    globalSetup: 'test/global-setup.ts',
    env: { PRESSTIME_LOG_LEVEL: 'silent' },
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
})
