import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { VERBS, WORKSPACE_ABILITIES } from '@/lib/identity/access/abilities'
import { AUDIT_ACTIONS } from '@/lib/identity/audit/actions'
import { LIMITS } from '@/lib/platform/limits'

const PAGES = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '')
const linksIn = (page: string) => Array.from(proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => link!)

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

/** What the first cells of a page's first table name. */
const namedIn = (text: string) =>
  (/^\|[^]*?\n\n/m.exec(text)![0].match(/^\|[^|]+/gm) ?? []).flatMap((cell) => cell.match(/(?<=`)[\w.<>]+(?=`)/g) ?? [])

test.each(['README.md', ...PAGES])('every link in %s leads somewhere', (page) => {
  const broken = linksIn(page).filter((link) => {
    const [file, anchor] = link.split('#')
    const target = file ? join(dirname(page), file) : page
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
  })
  expect(broken).toEqual([])
})

test('the README lists every page of the manual', () => {
  expect(PAGES.filter((page) => !linksIn('README.md').includes(page))).toEqual([])
})

test('each event and each ability is listed once', () => {
  expect(namedIn(proseOf('docs/events.md')).sort()).toEqual(AUDIT_ACTIONS.toSorted())
  const abilities = [...VERBS.map((verb) => `collections.<path>.${verb}`), ...WORKSPACE_ABILITIES]
  expect(namedIn(proseOf('docs/access.md').split('## Abilities')[1]!)).toEqual(abilities)
})

const UNITS: Record<string, number> = { MB: 2 ** 20, GB: 2 ** 30 }

/** The value of `10,000`, `7 days` or `4 MB`. */
function valueOf(figure: string): number {
  const [digits = '', unit = ''] = figure.trim().split(' ')
  return Number(digits.replaceAll(',', '')) * (UNITS[unit] ?? 1)
}

test('each limit is listed once, with its figure', () => {
  const listed = (proseOf('docs/limits.md').match(/^\|.*/gm) ?? []).flatMap((row) => {
    const [, , figure = '', keys = ''] = row.split('|')
    return (keys.match(/(?<=`)\w+(?=`)/g) ?? []).map((key) => [key, valueOf(figure)])
  })
  expect(listed.sort()).toEqual(Object.entries(LIMITS).sort())
})
