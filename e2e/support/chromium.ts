import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'

/** The shell first, since a full browser starts a window's worth of processes for every page. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome']

/** The setting, then PATH, then Playwright's own. */
export function findChromium(): string | undefined {
  const named = process.env.PRESSTIME_TEST_CHROMIUM
  if (named) return named
  const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path) && runs(path))
}

/** A file may be a stub for a snap, or lack its system libraries. On Windows, asking would open a window. */
function runs(path: string): boolean {
  return process.platform === 'win32' || spawnSync(path, ['--version']).status === 0
}
