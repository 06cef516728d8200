import { defineConfig } from '@playwright/test'
import tests from '@/playwright.config'

export default defineConfig(tests, {
  testDir: '.',
  testMatch: 'install.ts',
  globalSetup: [],
  outputDir: '../test-results',
  timeout: 1_800_000,
})
