import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const WRITES = [
  /\b(UPDATE|INTO|DELETE\s+FROM)\s+"?deployments\b/,
  /\.deployment\s*\.(create|update|upsert|delete)/,
  /\bdeployments?:\s*\{\s*(create|connect|disconnect|set|update|upsert|delete)/,
]

test('no module but the transitions writes a deployment', () => {
  const writers = ['app', 'bin', 'components', 'cron', 'lib']
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`))
    .filter((file) => /\.(tsx?|mjs)$/.test(file) && !/\.test\.|\/generated\//.test(file))
    .filter((file) => WRITES.some((write) => write.test(readFileSync(file, 'utf8'))))
  expect(writers).toEqual(['lib/publishing/deployments/transitions.ts'])
})
