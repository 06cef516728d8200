import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { findAccountToReset } from '@/lib/identity/team/set-password'
import { readSettings } from '@/lib/platform/config/settings'
import { openDatabase, type Database } from '@/lib/platform/db/database'
import { bundleOf } from '@/test/bundle'
import { hasServer, useDatabase } from '@/test/database'
import { copyEmbedded } from '@/test/embedded'
import { runLauncher, type Env } from '@/test/launcher'
import { withMigratedDatabase } from './launcher/database'

const program = await bundleOf('bin/cli.ts')
const database = useDatabase()
let folder: string
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'presstime-reset-'))))
afterEach(() => rmSync(folder, { recursive: true }))

const email = 'operator@example.com'
const addOperator = ({ client }: Database) =>
  client.user.create({ data: { email, name: 'Operator', passwordHash: '', isSiteAdmin: true } })
const embedded = () => ({ DATABASE_URL: '', PRESSTIME_DATA_DIR: folder })

async function run(env: Env, ...operands: string[]) {
  const launcher = runLauncher('reset-password', { folder, program, env, operands })
  const code = await launcher.ended
  const said = launcher.stdout() + launcher.stderr()
  return { code, said, secret: /reset-password\?token=(\S+)/.exec(said)?.[1] ?? '' }
}

test.skipIf(!hasServer)(
  'on a server it prints a link, or names the site administrators for an unknown email',
  async () => {
    await addOperator(database.db)
    const env = { DATABASE_URL: database.url }
    const { secret } = await run(env, 'Operator@Example.com')
    expect(await findAccountToReset(database.db.client, secret)).toMatchObject({ email })
    expect(await run(env, 'nobody@example.com')).toMatchObject({ code: 1, said: expect.stringContaining(email) })
  },
)

test(
  'on the embedded database it prints a link, whether or not Presstime is running',
  { timeout: 300_000 },
  async () => {
    await copyEmbedded(join(folder, 'database'))
    const whileOpen = (work: (db: Database) => Promise<void>) =>
      withMigratedDatabase(readSettings(embedded()), new AbortController().signal, async (opened) => {
        const db = openDatabase(opened)
        await work(db).finally(db.close)
      })
    await whileOpen(async (db) => {
      await addOperator(db)
      expect(await findAccountToReset(db.client, (await run(embedded(), email)).secret)).toMatchObject({ email })
    })
    const { said, secret } = await run(embedded(), email)
    expect(said).toContain('Start Presstime, then')
    await whileOpen(async ({ client }) => expect(await findAccountToReset(client, secret)).toMatchObject({ email }))
  },
)

test('it needs an email, and makes no database where there is none', async () => {
  expect(await run(embedded())).toMatchObject({ code: 2, said: expect.stringContaining("required argument 'email'") })
  expect(await run(embedded(), email)).toMatchObject({ code: 1, said: expect.stringContaining('There is no database') })
  expect(readdirSync(folder)).toEqual([])
})
