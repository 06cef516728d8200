import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { ROOT } from '@/bin/root.mjs'
import { findChromium } from '@/e2e/support/chromium'

/** Makes sure that there is a browser: one already here, else Playwright's download, else Debian's package if we are root. */
export function installChromium(): boolean {
  const mayUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version')
  const commands = [
    'npx playwright install --no-shell chromium',
    ...(mayUseApt
      ? ['apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell']
      : []),
  ]
  for (const command of commands) {
    if (findChromium()) return true
    console.log(`Installing Chromium: ${command}`)
    spawnSync(command, {
      cwd: ROOT,
      shell: true,
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    })
  }
  if (findChromium()) return true
  console.error('Chromium could not be installed, so install it or set PRESSTIME_TEST_CHROMIUM to its path.')
  return false
}
