import { defineConfig } from '@playwright/test'
import tests from '@/playwright.config'

/** The checks that take minutes or need more than Node, and so stand outside `npm test`. */
export default defineConfig(tests, {
  testDir: '.',
  testMatch: '*.check.ts',
  globalSetup: [],
  outputDir: '../../test-results-of-checks',
  timeout: 1_800_000,
})
