import { defineConfig } from '@playwright/test'
import tests from '@/playwright.config'

export default defineConfig(tests, {
  testDir: '.',
  testMatch: 'screenshots.ts',
  globalSetup: './support/global-setup.ts',
  outputDir: '../test-results',
  use: { viewport: { width: 1280, height: 800 }, colorScheme: 'light', reducedMotion: 'reduce' },
})
