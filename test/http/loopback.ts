import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { test } from 'vitest'
import * as sweep from '@/app/api/cron/sweep/route'
import * as management from '@/app/api/v1/[[...segments]]/route'
import * as livePage from '@/app/api/v1/content/[ws]/[collection]/[...path]/route'
import * as livePages from '@/app/api/v1/content/[ws]/[collection]/route'
import * as mcp from '@/app/api/v1/workspaces/[ws]/mcp/route'
import { hashSecret } from '@/lib/identity/accounts/secrets'
import type { Runtime } from '@/lib/platform/runtime'
import { serve } from '@/test/api'
import { useDatabase } from '@/test/database'
import { runtimeOn } from '@/test/desk'
import { ADMIN, CRON_SECRET } from './api'
import { seedWorkspace, type TestWorkspace } from './workspace'

type Handler = (request: Request, context: { params: Promise<object> }) => Promise<Response>

/** The routes that programs call. The first that matches answers. */
const ROUTES: [RegExp, object][] = [
  [/^\/api\/cron\/sweep$/, sweep],
  [/^\/api\/v1\/content\/(?<ws>[^/]+)\/(?<collection>[^/]+)$/, livePages],
  [/^\/api\/v1\/content\/(?<ws>[^/]+)\/(?<collection>[^/]+)\/(?<path>.+)$/, livePage],
  [/^\/api\/v1\/workspaces\/(?<ws>[^/]+)\/mcp$/, mcp],
  [/^\/api\/v1\/(?<segments>.+)$/, management],
]

async function answer(incoming: IncomingMessage): Promise<Response> {
  const { method = 'GET', headers } = incoming
  const url = new URL(incoming.url!, `http://${headers.host}`)
  const [pattern, route] = ROUTES.find(([pattern]) => pattern.test(url.pathname)) ?? []
  if (!pattern) return new Response('Not found', { status: 404 })
  const handler = (route as Record<string, Handler>)[method]
  if (!handler) return new Response(null, { status: 405 })

  const { path, segments, ...names } = pattern.exec(url.pathname)!.groups ?? {}
  const split = (text?: string) => text?.split('/').map(decodeURIComponent)
  const params = { ...names, path: split(path), segments: split(segments) }
  const body = method === 'GET' ? undefined : Readable.toWeb(incoming)
  const request = new Request(url, { method, headers, body, duplex: 'half' } as RequestInit)
  return handler(request, { params: Promise.resolve(params) })
}

interface Fixtures {
  /** Nothing sweeps by itself, so a test calls `sweepDue(app.runtime)`. */
  app: { url: string; runtime: Runtime }
  workspace: TestWorkspace
  /** An empty folder, which is removed after the test. */
  folder: string
}

/** Gives a `test` whose `app` is the route handlers on a loopback socket, over the file's own database. */
export function useLoopback() {
  const database = useDatabase()

  /* eslint-disable no-empty-pattern -- Vitest reads a fixture's needs from this pattern. */
  return test.extend<Fixtures>({
    app: async ({}, provide) => {
      await database.empty()
      const { client } = database.db
      const admin = { name: 'Administrator', email: ADMIN.email, passwordHash: '', isSiteAdmin: true }
      const { id: ownerId } = await client.user.create({ data: admin })
      const token = { ownerId, name: 'Administrator token', secretHash: hashSecret(ADMIN.token), abilities: [] }
      await client.apiToken.create({ data: token })

      const server = createServer(async (incoming, outgoing) => {
        const response = await answer(incoming)
        outgoing.writeHead(response.status, Object.fromEntries(response.headers))
        for await (const chunk of response.body ?? []) outgoing.write(chunk)
        outgoing.end()
      })
      await once(server.listen(0, '127.0.0.1'), 'listening')
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
      const env = { PRESSTIME_URL: url, PRESSTIME_ALLOW_PRIVATE_URLS: 'true', CRON_SECRET }
      const runtime = runtimeOn(database.db, { env })
      serve(runtime)
      await provide({ url, runtime })
      server.close().closeAllConnections()
    },
    workspace: async ({ app }, provide) => provide(await seedWorkspace(app, app.runtime)),
    folder: async ({}, provide) => {
      const folder = await mkdtemp(join(tmpdir(), 'presstime-test-'))
      await provide(folder)
      await rm(folder, { recursive: true })
    },
  })
}
