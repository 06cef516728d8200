import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { cloudflareBuildSchema } from '@/lib/platform/config/site-config'

const ACCOUNT = 'a'.repeat(32)
const TAG = 'b'.repeat(32)
const WORKER = 'site'
const TOKEN = 'stand-in-token'
const UPLOAD = 'npx wrangler versions upload'
const LOG_PAGE = 2

const ROUTES = {
  scripts: 'GET /workers/scripts',
  triggers: `GET /builds/workers/${TAG}/triggers`,
  subdomain: `GET /workers/scripts/${WORKER}/subdomain`,
  builds: `GET /builds/workers/${TAG}/builds`,
  start: 'POST /builds/triggers/([^/]+)/builds',
  build: 'GET /builds/builds/([^/]+)',
  logs: 'GET /builds/builds/([^/]+)/logs',
  versions: `GET /workers/scripts/${WORKER}/versions`,
  buildsByVersion: 'GET /builds/builds',
  deploy: `POST /workers/scripts/${WORKER}/deployments`,
}

export type Route = keyof typeof ROUTES

/** `no-version` is a success that uploads nothing. */
export type Outcome = 'success' | 'no-version' | 'fail' | 'skipped' | 'cancelled' | 'terminated'

/** `drop` cuts the connection before the request takes effect, and `lose-answer` after. No message means an HTML page. */
export type Fault = 'drop' | 'lose-answer' | { status: number; code?: number; message?: string; retryAfter?: number }

export interface StandInBuild {
  id: string
  commit: string
  branch: string
  command: string
  outcome?: Outcome
  version?: string
  log: string[]
}

interface Reply {
  status: number
  body: string
  headers?: Record<string, string>
}

interface Body {
  branch?: string
  commit_hash?: string
  strategy?: string
  versions?: { version_id: string; percentage: number }[]
}

function ok(result: unknown): Reply {
  return { status: 200, body: JSON.stringify({ success: true, errors: [], messages: [], result }) }
}

function refuse(status: number, code: number | undefined, message: string): Reply {
  return { status, body: JSON.stringify({ success: false, errors: [{ code, message }], messages: [], result: null }) }
}

function present(build: StandInBuild) {
  return {
    build_uuid: build.id,
    status: build.outcome ? 'stopped' : 'running',
    build_outcome: build.outcome === 'no-version' ? 'success' : (build.outcome ?? null),
    build_trigger_metadata: { branch: build.branch, commit_hash: build.commit, deploy_command: build.command },
  }
}

function pageOf<Item>(items: Item[], query: URLSearchParams): Item[] {
  const size = Number(query.get('per_page') ?? 50)
  const page = Number(query.get('page') ?? 1)
  return items.slice((page - 1) * size, page * size)
}

/** A stand-in for one Worker in Cloudflare's API. Builds end at once unless they are held. */
export async function startCloudflare() {
  const triggers = [{ trigger_uuid: randomUUID() as string, branch_includes: ['main'], deploy_command: UPLOAD }]
  const subdomain = { enabled: true, previews_enabled: false }
  const builds: StandInBuild[] = []
  const deployments: string[] = []
  const requests: Route[] = []
  const outcomes: Outcome[] = []
  const faults: { route: Route; fault: Fault }[] = []
  const stalls = new Map<Route, Promise<void>>()
  let held = false

  function end(build: StandInBuild) {
    build.outcome = outcomes.shift() ?? 'success'
    if (build.outcome === 'success') build.version = randomUUID()
    build.log.push(build.version ? `Worker Version ID: ${build.version}` : `Build ended: ${build.outcome}`)
  }

  function push(commit: string, branch: string, command = UPLOAD) {
    const log = ['Cloning the repository', `Building ${commit}`]
    const build: StandInBuild = { id: randomUUID(), commit, branch, command, log }
    builds.push(build)
    if (!held) end(build)
    return build
  }

  function answer(route: Route, id: string | undefined, query: URLSearchParams, body: Body): Reply {
    const notFound = refuse(404, 12000, 'Not found')
    const newestFirst = [...builds].reverse()
    const build = builds.find((build) => build.id === id)
    switch (route) {
      case 'scripts':
        return ok([
          { id: 'another', tag: 'c'.repeat(32) },
          { id: WORKER, tag: TAG },
        ])
      case 'triggers':
        return ok(triggers)
      case 'subdomain':
        return ok(subdomain)
      case 'builds':
        return ok(pageOf(newestFirst, query).map(present))
      case 'start': {
        const trigger = triggers.find((trigger) => trigger.trigger_uuid === id)
        if (!trigger || !body.commit_hash || !body.branch) return notFound
        return ok({ build_uuid: push(body.commit_hash, body.branch, trigger.deploy_command).id, status: 'queued' })
      }
      case 'build':
        return build ? ok(present(build)) : notFound
      case 'logs': {
        if (!build) return notFound
        const from = Number(query.get('cursor') ?? 0)
        const lines = build.log.slice(from, from + LOG_PAGE).map((line) => [1_800_000_000, line])
        return ok({ lines, cursor: String(from + lines.length), truncated: from + LOG_PAGE < build.log.length })
      }
      case 'versions': {
        const versions = newestFirst.flatMap(({ version }) => (version ? [{ id: version }] : []))
        return ok({ items: pageOf(versions, query) })
      }
      case 'buildsByVersion': {
        const ids = query.get('version_ids')?.split(',') ?? []
        if (ids.length > 20) return refuse(400, undefined, 'At most 20 version ids')
        const found = builds.filter(({ version }) => version && ids.includes(version))
        return ok({ builds: Object.fromEntries(found.map((build) => [String(build.version), present(build)])) })
      }
      case 'deploy': {
        const [share, ...others] = body.versions ?? []
        if (body.strategy !== 'percentage' || share?.percentage !== 100 || others.length > 0) {
          return refuse(400, undefined, 'The percentages must total 100')
        }
        if (!builds.some(({ version }) => version === share.version_id)) return notFound
        deployments.push(share.version_id)
        return ok({ id: randomUUID(), ...body })
      }
    }
  }

  async function handle(request: IncomingMessage): Promise<Reply | undefined> {
    const body = JSON.parse((await text(request)) || '{}') as Body
    const url = new URL(request.url ?? '', 'http://127.0.0.1')
    const line = `${request.method} ${url.pathname.replace(`/client/v4/accounts/${ACCOUNT}`, '')}`
    const match = (route: Route) => new RegExp(`^${ROUTES[route]}$`).exec(line)
    const route = (Object.keys(ROUTES) as Route[]).find(match)
    if (!route) return refuse(404, 7003, 'No route for that URI')
    requests.push(route)
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return refuse(403, 10000, 'Authentication error')

    const stall = stalls.get(route)
    stalls.delete(route)
    await stall

    const index = faults.findIndex((fault) => fault.route === route)
    const fault = index < 0 ? undefined : faults.splice(index, 1)[0]?.fault
    if (fault === 'drop') return undefined
    if (typeof fault === 'object') {
      const { status, code, message, retryAfter } = fault
      if (!message) return { status, body: '<html>Error</html>', headers: { 'content-type': 'text/html' } }
      return { ...refuse(status, code, message), headers: retryAfter ? { 'retry-after': String(retryAfter) } : {} }
    }
    const reply = answer(route, match(route)?.[1], url.searchParams, body)
    return fault === 'lose-answer' ? undefined : reply
  }

  const server = createServer((request, response) => {
    handle(request).then(
      (reply) => {
        if (!reply) return response.destroy()
        return response
          .writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
          .end(reply.body)
      },
      (error: Error) => response.destroy(error),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  function fail(route: Route, fault: Fault, times = 1) {
    faults.push(...Array.from({ length: times }, () => ({ route, fault })))
  }

  return {
    options: cloudflareBuildSchema.parse({
      driver: 'cloudflare',
      accountId: ACCOUNT,
      apiToken: TOKEN,
      worker: WORKER,
      apiUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/client/v4`,
    }),
    /** The production trigger alone, until a test changes it. */
    triggers,
    subdomain,
    /** Oldest first, as are `deployments` and `requests`. */
    builds,
    deployments,
    requests,
    /** The build whose version is being served. */
    active: () => builds.find(({ version }) => version && version === deployments.at(-1)),
    /** Starts a build as a git push would. */
    push,
    /** How the next builds end. After these, they succeed. */
    endNext: (...next: Outcome[]) => void outcomes.push(...next),
    hold: () => void (held = true),
    release() {
      held = false
      builds.filter((build) => !build.outcome).forEach(end)
    },
    /** Keeps the next such request from taking effect until the function returned is called. */
    stall(route: Route) {
      let resume = () => {}
      stalls.set(route, new Promise((resolve) => (resume = resolve)))
      return resume
    },
    fail,
    rateLimit(route: Route, retryAfter = 1, times = 1) {
      const message = 'Please wait and consider throttling your request speed'
      fail(route, { status: 429, code: 971, message, retryAfter }, times)
    },
    async close() {
      server.close()
      server.closeAllConnections()
      await once(server, 'close')
    },
  }
}

export type CloudflareStandIn = Awaited<ReturnType<typeof startCloudflare>>
