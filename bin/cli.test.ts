import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { bundleOf } from '@/test/bundle'
import { hasServer, useDatabase } from '@/test/database'
import { blankDatabase, everyRow } from '@/test/every-row'
import { freePort, runLauncher, type Env } from '@/test/launcher'

const program = await bundleOf('bin/cli.ts')
const database = useDatabase()
let folder: string
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'presstime-cli-'))))
afterEach(() => rmSync(folder, { recursive: true }))

/** What a start says when it refuses, having printed nothing else and so begun no build. */
async function refusal(env: Env = {}, how: object = { program }) {
  const launcher = runLauncher('start', { folder, ...how, env: { PORT: String(await freePort()), ...env } })
  onTestFinished(async () => void (await launcher.signalAll('SIGKILL')))
  expect(await launcher.ended).toBe(1)
  expect(launcher.stdout()).toBe('')
  expect(launcher.stderr()).toMatch(/^.+\.\n$/)
  return launcher.stderr().trim()
}

/** Spares a test the making of an embedded database, where there is a server. */
const quickDatabase = () => ({ DATABASE_URL: hasServer ? database.url : '' })

describe('a start refuses in one sentence', () => {
  test('a bad setting, even the one that the logger reads', async () => {
    // Through the command itself, since it depends on the order in which modules load.
    expect(await refusal({ PRESSTIME_LOG_LEVEL: 'loud' }, {})).toBe(
      'PRESSTIME_LOG_LEVEL must be debug, info, warn, error or silent.',
    )
  })

  test('a bad setting in .env, where the environment has not overridden it', async () => {
    writeFileSync(join(folder, '.env'), 'PORT=none\nPRESSTIME_TICKER=sometimes\n')
    expect(await refusal()).toBe('PRESSTIME_TICKER must be "on" or "off".')
  })

  test('a config module that throws', async () => {
    writeFileSync(
      join(folder, 'presstime.config.mjs'),
      'setInterval(() => {}, 1000); throw new Error("First line\\nsecond line.")',
    )
    expect(await refusal()).toMatch(/presstime\.config\.mjs could not be loaded: First line second line\.$/)
  })

  test('an unreachable database, without its password', async () => {
    const port = await freePort()
    const sentence = await refusal({ DATABASE_URL: `postgresql://desk:not-to-be-shown@127.0.0.1:${port}/desk` })
    expect(sentence).toBe(
      `Cannot connect to the database at 127.0.0.1:${port}: connect ECONNREFUSED 127.0.0.1:${port}.`,
    )
  })

  test('a data folder that cannot be made', async () => {
    writeFileSync(join(folder, 'file'), '')
    expect(await refusal({ PRESSTIME_DATA_DIR: 'file/data' })).toMatch(/^PRESSTIME_DATA_DIR must name a folder/)
  })

  test('a taken port, before it makes any data', async () => {
    const other = createServer().listen(0, '127.0.0.1')
    onTestFinished(() => void other.close())
    await once(other, 'listening')
    const { port } = other.address() as AddressInfo

    expect(await refusal({ PORT: String(port) })).toBe(
      `Port ${port} is already in use, so stop what is using it or set PORT to another.`,
    )
    expect(existsSync(join(folder, '.data'))).toBe(false)
  })

  test('a first admin whose password is too short, without the password', async () => {
    const sentence = await refusal({
      ...quickDatabase(),
      PRESSTIME_ADMIN_EMAIL: 'admin@example.com',
      PRESSTIME_ADMIN_PASSWORD: 'qzx',
    })
    expect(sentence).toMatch(/^PRESSTIME_ADMIN_PASSWORD cannot be used/)
    expect(sentence).not.toContain('qzx')
  })
})

test('migrate says when there is nothing to do', async () => {
  const launcher = runLauncher('migrate', { folder, program, env: { DATABASE_URL: database.url } })
  expect([await launcher.ended, launcher.stdout()]).toEqual([0, 'No migration is pending.\n'])
})

test('migrate goes through DIRECT_DATABASE_URL when there is one', async () => {
  const port = await freePort()
  const env = { DATABASE_URL: database.url, DIRECT_DATABASE_URL: `postgresql://127.0.0.1:${port}/desk` }
  const launcher = runLauncher('migrate', { folder, program, env })
  expect(await launcher.ended).toBe(1)
  expect(launcher.stderr()).toContain(`127.0.0.1:${port}`)
})

test('a preview deployment never migrates', async () => {
  const url = await blankDatabase()
  const env = { VERCEL: '1', VERCEL_ENV: 'preview', DATABASE_URL: url, AUTH_SECRET: 'one' }
  const launcher = runLauncher('migrate', { folder, program, env })
  expect([await launcher.ended, launcher.stdout()]).toEqual([0, expect.stringContaining('Nothing was migrated')])
  expect(await everyRow(url)).toEqual({})
})

test.each(['DATABASE_URL', 'AUTH_SECRET', 'CRON_SECRET', 'VERCEL_ENV'])(
  "Vercel's build fails at once without %s, by name",
  async (name) => {
    const all = {
      VERCEL: '1',
      VERCEL_ENV: 'production',
      DATABASE_URL: database.url,
      AUTH_SECRET: 'a',
      CRON_SECRET: 'b',
    }
    const launcher = runLauncher('build-for-vercel', { folder, program, env: { ...all, [name]: '' } })
    expect([await launcher.ended, launcher.stdout()]).toEqual([1, ''])
    expect(launcher.stderr()).toContain(`${name} must be set`)
  },
)

test('an unknown command is named, and gets exit code 2', async () => {
  const launcher = runLauncher('constructor', { folder })
  expect(await launcher.ended).toBe(2)
  expect(launcher.stderr()).toMatch(/unknown command 'constructor'\n.*--help/)
})
