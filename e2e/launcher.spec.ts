import { ROOT } from '@/bin/root.mjs'
import { CRON_SECRET } from '@/test/http/api'
import { freePort, watchLauncher } from '@/test/launcher'
import { expect, test } from './support/fixtures'

test('a config module that fails only in the server ends the start too', async ({ startApp }) => {
  const config = 'if (process.send) throw new Error("Not here"); export default {}'
  await expect(startApp({ config })).rejects.toThrow(/\nThe config module .* could not be loaded: Not here\.\n$/)
})

test('without the launcher, as on Vercel, a missing setting ends the start by name', async () => {
  const env = { CRON_SECRET, VERCEL: '1', DATABASE_URL: 'postgresql://localhost/unused', AUTH_SECRET: '' }
  const next = [process.execPath, 'node_modules/next/dist/bin/next', 'start', '-H', '127.0.0.1']
  const server = watchLauncher(next, ROOT, { ...env, PORT: String(await freePort()), __NEXT_PROCESSED_ENV: 'true' })
  expect(await server.ended).toBe(1)
  expect(server.stderr()).toContain('AUTH_SECRET must be set on Vercel.')
})
