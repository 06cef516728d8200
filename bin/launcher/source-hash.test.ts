import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sourceHash } from './source-hash'

test.each([
  ['app/w/[ws]/page.tsx', true],
  ['lib/platform/limits.ts', true],
  ['package-lock.json', true],
  ['next.config.mjs', true],
  ['instrumentation.ts', true],
  ['lib/platform/limits.test.ts', false],
  ['presstime.config.mjs', false],
  ['.env', false],
  ['docs/install.md', false],
])('whether a change to %s needs a new build: %s', (file, needed) => {
  const root = mkdtempSync(join(tmpdir(), 'presstime-source-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(dirname(join(root, file)), { recursive: true })
  const hashWith = (content: string) => {
    writeFileSync(join(root, file), content)
    return sourceHash(root)
  }

  const before = hashWith('before')
  expect(hashWith('after') !== before).toBe(needed)
  expect(hashWith('before')).toBe(before)
})
