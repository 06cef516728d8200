import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { findPageRef } from '@/lib/reading/site/find-page'
import { openHostedSite } from '@/lib/reading/site/hosted-site'
import { hasServer } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { blankDatabase, everyRow, execute } from '@/test/every-row'
import { sweepDue } from '@/test/sweep'
import { readLines } from './backup/file'
import { restore } from './backup/restore'
import { withConnection } from './connection'
import { openDatabase } from './database'
import { migrate, readMigrations } from './migrate'
import packageJson from '@/package.json' with { type: 'json' }

/** The columns that a migration has turned into others. lib/publishing/schedules/upgrade.test.ts follows their values. */
const RESHAPED = ['kept', 'by_hand', 'reverts_id'].map((column) => `schedules.${column}`).concat('versions.corrects_id')

/** The columns that a migration has renamed, and what gives their values now. */
const RENAMED: Record<string, string> = {
  'watches.document_id': 'subject_id',
  'mishaps.document_id': 'subject_id',
  'mishaps.collection_id': 'collection_ids[1]',
  'notice_pages.document_id': 'subject_id',
  'notice_pages.collection_id': 'collection_ids[1]',
}

const stays = (table: string, column: string) => !RESHAPED.includes(`${table}.${column}`)

test("an earlier release's database, and its backup, lose nothing in an upgrade and still publish", async () => {
  const [url, restored] = [await blankDatabase(), await blankDatabase()]
  await execute(url, `${gunzipSync(readFileSync('test/earlier-release/database.sql.gz')).toString()}; RESET ALL`)
  const before = await everyRow(url)
  for (const [table, rows] of Object.entries(before)) {
    before[table] = rows.map((row) =>
      Object.fromEntries(
        Object.entries(row).filter(([column]) => stays(table, column) && !RENAMED[`${table}.${column}`]),
      ),
    )
  }
  expect(await migrate(url)).toContain('0005_imports')
  expect((await restore(restored, 'test/earlier-release/backup.gz', { resume: true })).applied).toContain(
    '0005_imports',
  )

  for (const each of [url, restored]) {
    expect(await everyRow(each)).toMatchObject(before)
    await execute(each, 'UPDATE webhooks SET enabled = FALSE')
    const db = openDatabase({ url: each, embedded: !hasServer })
    try {
      expect(await sweepDue(runtimeOn(db))).toMatchObject({ published: 1, failed: 0 })
      const site = await openHostedSite(runtimeOn(db), 'earlier')
      const isServed = async (path: string) => Boolean(await findPageRef(site, { collection: 'news', path }))
      expect([await isServed('live'), await isServed('armed'), await isServed('suspended')]).toEqual([
        true,
        true,
        false,
      ])
    } finally {
      await db.close()
    }
  }
})

test('a row in every table of migration 0006 loses no value in an upgrade, and what was armed goes out', async () => {
  const [url, file] = [await blankDatabase(), 'test/earlier-release/every-table.backup.gz']
  await restore(url, file, { resume: true })
  for await (const line of readLines(file)) {
    if (!('rows' in line)) continue
    const isKept = line.columns.map((column) => stays(line.table, column))
    const columns = line.columns.map((column) => `${RENAMED[`${line.table}.${column}`] ?? `"${column}"`}::text`)
    const text = `SELECT ${columns.filter((_, index) => isKept[index])} FROM "${line.table}"`
    const { rows } = await withConnection(url, (client) => client.query({ text, rowMode: 'array' }))
    expect(rows, line.table).toEqual(
      expect.arrayContaining(line.rows.map((row) => row.filter((_, index) => isKept[index]))),
    )
  }

  await execute(url, 'UPDATE webhooks SET enabled = FALSE')
  const db = openDatabase({ url, embedded: !hasServer })
  onTestFinished(db.close)
  expect(await sweepDue(runtimeOn(db))).toMatchObject({ failed: 0 })
  expect(await db.client.livePage.count({ where: { path: 'pending' } })).toBe(1)
})

test('a released migration is never edited', () => {
  const released = JSON.parse(readFileSync('test/earlier-release/released.json', 'utf8'))
  expect(Object.fromEntries(readMigrations().map(({ name, checksum }) => [name, checksum]))).toMatchObject(released)
})

test('PGlite stays the version that wrote the data folders in use: see docs/development.md before changing it', () => {
  expect(packageJson.dependencies['@electric-sql/pglite']).toBe('0.6.3')
})

interface Part {
  name: string
  /** The table of a column. */
  parent: string | null
  type: string
  required: boolean
  /** An insert that does not name it fails. */
  demanded: boolean
}

const CATALOG = `
  SELECT table_name || '.' || column_name AS name, table_name AS parent,
    concat_ws(' ', udt_name, character_maximum_length, numeric_precision, datetime_precision) AS type,
    is_nullable = 'NO' AS required,
    is_nullable = 'NO' AND column_default IS NULL AND is_generated = 'NEVER' AND is_identity = 'NO' AS demanded
  FROM information_schema.columns WHERE table_schema = 'public'
  UNION ALL SELECT enumtypid::regtype || ' ' || enumlabel, NULL, '', FALSE, FALSE FROM pg_enum
  UNION ALL SELECT oid::regprocedure::text, NULL, prorettype::regtype::text, FALSE, FALSE
  FROM pg_proc WHERE pronamespace = 'public'::regnamespace`

/** What `statements` do that code written for the schema before them could not bear. */
async function breakagesOf(url: string, statements: string) {
  const read = async () => new Map<string, Part>((await execute(url, CATALOG)).rows.map((part) => [part.name, part]))
  const before = await read()
  await execute(url, statements)
  const after = await read()
  const tables = new Set([...before.values()].map(({ parent }) => parent))
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)]
    if (!is) return `${name} is gone`
    if (!was) return is.demanded && tables.has(is.parent) ? `${name} has no default` : []
    if (is.type !== was.type) return `${name} has another type`
    if (is.required !== was.required) return `${name} differs in whether it may be null`
    return is.demanded && !was.demanded ? `${name} has no default` : []
  })
}

test('a migration leaves the release before it able to run, unless it or a later one says that it must not', async () => {
  const url = await blankDatabase()
  const harmless = new Map<string, boolean>()
  for (const { name, statements } of readMigrations())
    harmless.set(name, (await breakagesOf(url, statements)).length === 0)
  const [{ oldest }] = (await execute(url, 'SELECT oldest_release() AS oldest')).rows
  expect(harmless.has(oldest)).toBe(true)
  expect([...harmless].filter(([name, isHarmless]) => name > oldest && !isHarmless)).toEqual([])

  const harmful = {
    'DROP TABLE rate_limits': 'rate_limits.key is gone',
    'ALTER TABLE users RENAME name TO label': 'users.name is gone',
    'ALTER TABLE users ALTER email TYPE varchar(9)': 'users.email has another type',
    'ALTER TABLE users ADD age int NOT NULL': 'users.age has no default',
    'ALTER TABLE users ALTER is_site_admin DROP DEFAULT': 'users.is_site_admin has no default',
    'ALTER TABLE users ALTER time_zone SET NOT NULL': 'users.time_zone differs in whether it may be null',
    "ALTER TYPE link_purpose RENAME VALUE 'reset' TO 'other'": 'link_purpose reset is gone',
  }
  for (const [statement, breakage] of Object.entries(harmful)) {
    expect(await breakagesOf(url, statement)).toContain(breakage)
  }
})
