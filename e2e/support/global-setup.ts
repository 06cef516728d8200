import { exec } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { buildIfChanged } from '@/bin/launcher/build'
import { ROOT } from '@/bin/root.mjs'
import { makeTemplate } from '@/test/template'
import { bundleLauncher } from './bundle-launcher'
import { startSharedApp } from './shared-app'

/** `npm run prepare` without its type check, which is `tsc`'s job. */
const COMPILE_PACKAGE = 'npx --no -- tsc -p tsconfig.client.json --noCheck && node bin/prepare.mjs'

async function startServers(): Promise<() => Promise<void>> {
  const [{ template, remove }, launcher] = await Promise.all([makeTemplate(), bundleLauncher()])
  process.env.PRESSTIME_TEST_LAUNCHER = launcher.program
  process.env.PRESSTIME_TEST_TEMPLATE = JSON.stringify(template)
  const shared = template.kind === 'server' ? await startSharedApp() : undefined
  return async () => {
    await shared?.remove()
    await Promise.all([remove(), launcher.remove()])
  }
}

export default async function setup(): Promise<() => Promise<void>> {
  await buildIfChanged(new AbortController().signal)
  const preload = `--require ${JSON.stringify(join(ROOT, 'e2e/support/v8-flags.cjs'))}`
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${preload}`
  const [stopServers] = await Promise.all([startServers(), promisify(exec)(COMPILE_PACKAGE)])
  return stopServers
}
