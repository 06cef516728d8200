import { expect, test } from 'vitest'
import { migrate, readMigrations } from '@/lib/platform/db/migrate'
import { blankDatabase, execute } from '@/test/every-row'
import { foldCase, searchForm } from './searchable'

const FOUND = [
  ['cafe', 'Café'],
  ['cafe', 'Cafe\u0301'],
  ['café', 'Cafe'],
  ['tieng viet da nang', 'Tiếng Việt Đà Nẵng'],
  ['lodz', 'Łódź'],
  ['smorrebrod', 'Smørrebrød'],
  ['oeuvre aero', 'Œuvre Ærø'],
  ['ħal gudrun', 'Hal Guðrún'],
  ['αθηνα', 'Αθήνα'],
  ['елка', 'Ёлка'],
  ['שלום', 'שָׁלוֹם'],
  ['محمد', 'مُحَمَّد'],
  ['ガス', 'ｶﾞｽ'],
] as const

const NOT_FOUND = [
  ['かき', 'かぎ'],
  ['は', 'ぱ'],
  ['कल', 'कुल'],
  ['हस', 'हंस'],
  ['มา', 'ม้า'],
  ['하', '한'],
  ['мои', 'мой'],
  ['іх', 'їх'],
  ['=', '≠'],
] as const

test.each(FOUND)('a search for %s finds %s', (typed, title) => {
  expect(searchForm(title)).toContain(searchForm(typed))
})

test.each(NOT_FOUND)('a search for %s does not find %s, which is another word', (typed, title) => {
  expect(searchForm(title)).not.toContain(searchForm(typed))
})

test('documents that were stored before searches ignored accents are found like new ones', async () => {
  const url = await blankDatabase()
  const before = readMigrations().findIndex(({ name }) => name.endsWith('_unaccented_search'))
  await migrate(url, undefined, before)
  const texts = [...FOUND, ...NOT_FOUND].flat().map((title) => foldCase(`${title}\npath`))
  // As a replica it checks no foreign key, so the documents need no workspace and no version.
  await execute(
    url,
    `SET session_replication_role = replica;
    INSERT INTO documents (id, workspace_id, collection_id, current_version_id, search_text)
    SELECT gen_random_uuid(), gen_random_uuid(), gen_random_uuid(), gen_random_uuid(), text
    FROM json_array_elements_text('${JSON.stringify(texts)}') text;
    RESET session_replication_role`,
  )
  await migrate(url)

  const { rows } = await execute(
    url,
    'SELECT search_text, coalesce(unaccented_text, search_text) AS form FROM documents',
  )
  expect(Object.fromEntries(rows.map(({ search_text, form }) => [search_text, form]))).toEqual(
    Object.fromEntries(texts.map((text) => [text, searchForm(text)])),
  )
})
