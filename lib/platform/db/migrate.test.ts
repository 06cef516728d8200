import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { hasServer } from '@/test/database'
import { blankDatabase, newDatabase } from '@/test/every-row'
import { withConnection } from './connection'
import { migrate } from './migrate'

function folderOf(migrations: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'presstime-migrations-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, statements] of Object.entries(migrations)) {
    mkdirSync(join(folder, name))
    writeFileSync(join(folder, name, 'migration.sql'), statements)
  }
  return folder
}

async function prisma(url: string, ...args: string[]) {
  const env = { ...process.env, DATABASE_URL: url, CHECKPOINT_DISABLE: '1' }
  return (await promisify(execFile)(process.execPath, ['node_modules/prisma/build/index.js', ...args], { env })).stdout
}

const first = { '1_notes': 'CREATE TABLE notes (id int);\nINSERT INTO notes VALUES (1);' }
const second = { '2_more': 'INSERT INTO notes VALUES (2);' }
const notes = (url: string) =>
  withConnection(url, async (client) =>
    (await client.query('SELECT id FROM notes ORDER BY id')).rows.map(({ id }) => id),
  )

test.skipIf(!hasServer)('migrating leaves no later session compiling its statements', async () => {
  const url = await blankDatabase()
  const compiles = () =>
    withConnection(url, async (client) => (await client.query('SELECT pg_jit_available() AS on')).rows[0].on)
  await withConnection(url, (client) => client.query(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET jit = on`))
  await Promise.all([migrate(url, folderOf(first)), migrate(url, folderOf(first))])
  expect(await compiles()).toBe(false)
})

test('the migrations and the Prisma schema agree', async () => {
  const url = await newDatabase({ migrated: true })
  const diff = await prisma(
    url,
    'migrate',
    'diff',
    '--from-config-datasource',
    '--to-schema',
    'prisma/schema.prisma',
    '--script',
  )
  expect(diff.trim()).toBe('-- This is an empty migration.')
})

test('Prisma Migrate reads the ledger as its own', async () => {
  expect(await prisma(await newDatabase({ migrated: true }), 'migrate', 'status')).toContain(
    'Database schema is up to date',
  )
})

test('each migration runs once, and an earlier release still starts', async () => {
  const url = await blankDatabase()
  expect(await migrate(url, folderOf(first))).toEqual(['1_notes'])
  expect(await migrate(url, folderOf({ ...first, ...second }))).toEqual(['2_more'])
  expect(await migrate(url, folderOf(first))).toEqual([])
  expect(await notes(url)).toEqual([1, 2])
})

test('one that fails is undone, and runs once it is put right', async () => {
  const url = await blankDatabase()
  const broken = folderOf({ ...first, '2_more': 'INSERT INTO notes VALUES (9); SELECT 1 / 0;' })
  await expect(migrate(url, broken)).rejects.toThrow('Migration 2_more failed and was undone: division by zero.')
  await migrate(url, folderOf({ ...first, ...second }))
  expect(await notes(url)).toEqual([1, 2])
})

test('one that was edited after it ran is refused, unless only its line endings changed', async () => {
  const url = await blankDatabase()
  await migrate(url, folderOf(first))
  expect(await migrate(url, folderOf({ '1_notes': first['1_notes'].replaceAll('\n', '\r\n') }))).toEqual([])
  await expect(migrate(url, folderOf({ '1_notes': 'SELECT 1;' }))).rejects.toThrow(/^Migration 1_notes has changed/)
})

describe.skipIf(!hasServer)('instances that start together', () => {
  test('apply each migration once between them', async () => {
    const url = await blankDatabase()
    const folder = folderOf({ ...first, ...second })
    const applied = await Promise.all(Array.from({ length: 4 }, () => migrate(url, folder)))
    expect(applied.flat().sort()).toEqual(['1_notes', '2_more'])
    expect(await notes(url)).toEqual([1, 2])
  })
})
