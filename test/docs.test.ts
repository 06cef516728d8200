import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { VERBS, WORKSPACE_ABILITIES } from '@/lib/identity/access/abilities'

const PAGES = readdirSync('docs', { recursive: true, encoding: 'utf8' }).flatMap((name) =>
  name.endsWith('.md') ? `docs/${name}` : [],
)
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

test.each(['README.md', 'CHANGELOG.md', 'examples/nextjs/README.md', ...PAGES])(
  'every link in %s leads somewhere',
  (page) => {
    const broken = linksIn(page).filter((link) => {
      const [file, anchor] = link.split('#')
      const target = file ? join(dirname(page), file) : page
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
    })
    expect(broken).toEqual([])
  },
)

test('the README lists every page of the manual', () => {
  expect(PAGES.filter((page) => !linksIn('README.md').includes(page))).toEqual([])
})

test('the manual has at most 16 pages outside its reference', () => {
  expect(PAGES.filter((page) => !page.includes('reference/')).length).toBeLessThanOrEqual(16)
})

test('each ability is listed once', () => {
  const abilities = [...VERBS.map((verb) => `collections.<path>.${verb}`), ...WORKSPACE_ABILITIES]
  expect(namedIn(proseOf('docs/reference/abilities.md').split('## Abilities')[1]!)).toEqual(abilities)
})
