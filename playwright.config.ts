import { defineConfig } from '@playwright/test'
import { findChromium } from './e2e/support/chromium'
import './e2e/support/v8-flags.cjs'
import { forgetSettings } from './test/environment'

forgetSettings()
process.env.NEXT_TELEMETRY_DISABLED = '1'
process.env.PRESSTIME_LOG_LEVEL = 'silent'
// Playwright sets this in its workers, and the programs that the tests start would print otherwise than for a user.
delete process.env.FORCE_COLOR

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/global-setup.ts',
  // Twice CI's cores, since a test spends much of its time waiting for an instant or a refresh.
  workers: 4,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    locale: 'en-GB',
    // A third zone, after the server's and the database's.
    timezoneId: 'Europe/London',
    reducedMotion: 'reduce',
    actionTimeout: 30_000,
    navigationTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        '--disable-quic',
        // No page lives long enough to repay a graphics process or V8's optimising compilers.
        '--disable-gpu',
        '--disable-software-rasterizer',
        // Chromium caches only what a script's first run compiled, so lazy functions would be compiled at every load.
        '--js-flags=--no-maglev --no-opt --no-lazy --no-flush-bytecode',
      ],
    },
  },
})
