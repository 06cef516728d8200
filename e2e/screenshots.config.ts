import { defineConfig } from '@playwright/test'
import tests from '@/playwright.config'

const launchOptions = tests.use?.launchOptions

export default defineConfig(tests, {
  testDir: '.',
  testMatch: 'screenshots.ts',
  globalSetup: './support/global-setup.ts',
  outputDir: '../test-results',
  use: {
    viewport: { width: 1440, height: 860 },
    // Text without coloured fringes looks right on any screen, and makes a smaller file.
    launchOptions: { ...launchOptions, args: [...(launchOptions?.args ?? []), '--disable-lcd-text'] },
  },
})
