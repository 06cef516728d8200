import { exec } from 'node:child_process'
import { promisify } from 'node:util'
import { buildIfChanged } from '@/bin/launcher/build'
import { makeTemplate } from '@/test/template'
import { startSharedApp } from './shared-app'

/** `npm run prepare` without its type check, which is `tsc`'s job. */
const COMPILE_PACKAGE = 'npx --no -- tsc -p tsconfig.client.json --noCheck && node bin/prepare.mjs'

async function startServers(): Promise<() => Promise<void>> {
  const { template, remove } = await makeTemplate()
  process.env.PRESSTIME_TEST_TEMPLATE = JSON.stringify(template)
  const shared = template.kind === 'server' ? await startSharedApp() : undefined
  return async () => {
    await shared?.remove()
    await remove()
  }
}

export default async function setup(): Promise<() => Promise<void>> {
  await buildIfChanged(new AbortController().signal)
  const [stopServers] = await Promise.all([startServers(), promisify(exec)(COMPILE_PACKAGE)])
  return stopServers
}
