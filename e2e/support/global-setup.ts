import { execSync } from 'node:child_process'
import { buildIfChanged } from '@/bin/launcher/build'
import { makeTemplate } from '@/test/template'

export default async function setup(): Promise<() => Promise<void>> {
  await buildIfChanged(new AbortController().signal)
  execSync('npm run --silent prepare', { stdio: 'inherit' })
  const { template, remove } = await makeTemplate()
  process.env.PRESSTIME_TEST_TEMPLATE = JSON.stringify(template)
  return remove
}
