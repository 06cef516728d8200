import { beforeEach, describe, expect, test } from 'vitest'
import { enterWorkspace } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { setupLinkState } from '@/lib/identity/accounts/first-admin'
import { authenticateSession, startSession } from '@/lib/identity/accounts/sessions'
import { useDatabase } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { completeSetup } from './complete-setup'
import { prepareFirstRun } from './prepare-first-run'

const database = useDatabase()
beforeEach(database.empty)

const runtimeWith = (env = {}) => runtimeOn(database.db, { env })

describe('with an administrator in the settings', () => {
  const variables = {
    PRESSTIME_ADMIN_EMAIL: 'Admin@Localhost',
    PRESSTIME_ADMIN_PASSWORD: '8 chars!',
    PRESSTIME_ADMIN_TOKEN: 'abc',
  }

  test('their password and token work, and neither is stored', async () => {
    const runtime = runtimeWith(variables)
    expect(await prepareFirstRun(runtime)).toEqual({ setupUrl: null })

    expect(await authenticateToken(runtime, 'abc')).toMatchObject({ isSiteAdmin: true, confinedTo: null })
    const session = await startSession(runtime, { email: 'admin@localhost', password: '8 chars!' })
    expect(await authenticateSession(runtime, session.id)).toMatchObject({ isSiteAdmin: true })
    const stored = JSON.stringify(await database.db.client.user.findMany({ include: { tokens: true } }))
    expect(stored).not.toMatch(/8 chars!|"abc"/)
  })

  test('instances that start at once make one administrator, and later starts change nothing', async () => {
    const emails = ['a', 'b', 'c', 'd'].map((name) => `${name}@example.com`)
    const start = async (email: string) =>
      prepareFirstRun(runtimeWith({ ...variables, PRESSTIME_ADMIN_EMAIL: email, PRESSTIME_ADMIN_TOKEN: email }))
    await Promise.all(emails.map(start))
    await start('later@example.com')

    expect(await database.db.client.user.count()).toBe(1)
    expect(await database.db.client.apiToken.count()).toBe(1)
  })

  test.each([
    ['PRESSTIME_ADMIN_EMAIL', 'nobody'],
    ['PRESSTIME_ADMIN_PASSWORD', '7 chars'],
    ['PRESSTIME_ADMIN_TOKEN', 'two\nlines'],
  ])('a bad %s stops the start by name, without repeating its value', async (name, value) => {
    const error = await prepareFirstRun(runtimeWith({ ...variables, [name]: value })).catch((error) => error)
    expect(error).toMatchObject({ name: 'SetupError', message: expect.stringContaining(name) })
    expect(error.message).not.toContain(value)
    expect(await database.db.client.user.count()).toBe(0)
  })
})

describe('with a set-up link', () => {
  const form = { name: 'Admin', email: 'admin@example.com', password: 'long enough', siteName: 'The Daily' }

  async function start() {
    const runtime = runtimeWith()
    const { setupUrl } = await prepareFirstRun(runtime)
    return { runtime, token: new URL(setupUrl!).searchParams.get('token')! }
  }

  test('it makes a site administrator with a workspace and a collection', async () => {
    const { runtime, token } = await start()
    await completeSetup(runtime, { ...form, token, timeZone: 'Europe/Paris' })

    const principal = await authenticateSession(runtime, (await startSession(runtime, form)).id)
    const ctx = await enterWorkspace(runtime, principal!, 'the-daily')
    expect(principal!.isSiteAdmin).toBe(true)
    expect(ctx.workspace).toMatchObject({ name: 'The Daily', timeZone: 'Europe/Paris' })
    expect(ctx.collections).toMatchObject([{ path: 'posts', publishFrom: 'draft' }])
    expect(await prepareFirstRun(runtime)).toEqual({ setupUrl: null })
  })

  test('of two people with the links of two instances, only one gets in', async () => {
    const starts = [await start(), await start()]
    const outcomes = await Promise.allSettled(
      starts.map(({ runtime, token }, n) => completeSetup(runtime, { ...form, token, email: `${n}@example.com` })),
    )
    expect(outcomes.filter(({ status }) => status === 'rejected')).toMatchObject([{ reason: { code: 'FORBIDDEN' } }])
    expect(await database.db.client.user.count()).toBe(1)
    for (const { runtime, token } of starts) expect(await setupLinkState(runtime, token)).toBe('used')
  })

  test('a wrong or expired link makes nothing', async () => {
    const { runtime, token } = await start()
    await expect(completeSetup(runtime, { ...form, token: `${token}x` })).rejects.toThrow('incomplete or has expired')
    await database.db.client.$executeRaw`UPDATE one_time_links SET expires_at = utc_now()`
    await expect(completeSetup(runtime, { ...form, token })).rejects.toThrow('incomplete or has expired')
    expect(await database.db.client.user.count()).toBe(0)
  })

  test('a site named in another script still gets an address', async () => {
    const { runtime, token } = await start()
    expect(await completeSetup(runtime, { ...form, token, siteName: '東京新聞' })).toMatchObject({ slug: 'site' })
  })
})
