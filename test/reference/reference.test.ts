import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { PARTS } from './tables'

const PART = /(<!-- generated: (.+) -->\n)[^]*?(<!-- end -->)/g

const textOf = (name: string) => readFileSync(`docs/reference/${name}`, 'utf8')
const pages = readdirSync('docs/reference').filter((name) => textOf(name).includes('<!-- generated:'))

test.each(pages)('docs/reference/%s says what the code does, or else "npm run generate" mends it', async (name) => {
  const text = textOf(name).replace(PART, (_, start, part, end) => `${start}\n${PARTS[part]!()}\n\n${end}`)
  await expect(text).toMatchFileSnapshot(resolve('docs/reference', name))
})

test('every generated part is on one page, and every limit is in one part', () => {
  const placed = pages.flatMap((name) => Array.from(textOf(name).matchAll(PART), ([, , part]) => part))
  expect(placed.sort()).toEqual(Object.keys(PARTS).sort())
  const listed = Array.from(textOf('limits.md').matchAll(PART), ([, , part]) => PARTS[part!]!()).join()
  expect(Object.keys(LIMITS).filter((key) => !listed.includes(`\`${key}\``))).toEqual([])
})
