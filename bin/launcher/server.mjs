import { once } from 'node:events'
import { createServer } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import next from 'next'
import { ROOT } from '../root.mjs'
import { surviveLostOutput } from './output.mjs'

/** Longer than proxies keep an idle connection, so that they never reuse one that we are closing. */
const KEEP_ALIVE_MS = 75_000
const REQUEST_PATIENCE_MS = 35_000
const ORPHAN_PATIENCE_MS = 45_000

surviveLostOutput()

const [hostname, port, mode] = process.argv.slice(2)
// After an action, Next.js fetches the next page from itself. Only `next start` tells it where, and behind a proxy
// that ends TLS it would guess https.
process.env.__NEXT_PRIVATE_ORIGIN = `http://${hostname?.includes(':') ? `[${hostname}]` : hostname}:${port}`

const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS })
const app = next({ dir: ROOT, dev: mode === 'dev', hostname, port: Number(port), httpServer: server })
const handle = app.getRequestHandler()

/** A count, because the tables that a `Set` outgrows would keep every response until a full garbage collection. */
let answering = 0
let stopping = false

/** What instrumentation.ts leaves for this file, before `ready`. */
const bundle = /** @type {{ presstimeOpenFront?: typeof import('@/app/readers/front').openFront }} */ (globalThis)

/** @type {import('@/app/readers/front').Front | undefined} */
let front

/** @type {Promise<import('@/cron/start-server').Running>} */
const running = new Promise((resolve) => Object.assign(globalThis, { presstimeOnStart: resolve }))
const ready = start().catch(async (error) => {
  if (error?.name === 'SetupError') await tellLauncher({ type: 'refused', sentence: error.message })
  else console.error(error)
  process.exit(1)
})

server.on('request', (request, response) => {
  if (stopping) return void response.writeHead(503, { connection: 'close', 'retry-after': '1' }).end()
  if (!isDecodable(request.url)) return void refuseAddress(response)
  answering += 1
  response.once('close', () => (answering -= 1))
  const answer = () => front?.(request, response, () => handle(request, response))
  void (front ? answer() : ready.then(answer))
})

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, stop)
process.on('disconnect', onOrphaned)
if (!process.connected) onOrphaned()

/**
 * Whether a path can be decoded. Next.js would answer 500 to one that cannot, such as `/site/%ff`.
 * @param {string} [address]
 * @returns {boolean}
 */
function isDecodable(address = '') {
  try {
    decodeURIComponent(address.replace(/\?.*/, ''))
    return true
  } catch {
    return false
  }
}

/**
 * @param {import('node:http').ServerResponse} response
 * @returns {void}
 */
function refuseAddress(response) {
  const error = { code: 'NOT_FOUND', message: 'This address is not valid. Percent-encode its path as UTF-8.' }
  response.writeHead(404, { 'content-type': 'application/json' }).end(JSON.stringify({ error }))
}

/** @returns {Promise<void>} */
async function start() {
  try {
    await once(server.listen(Number(port), hostname), 'listening')
  } catch (error) {
    await tellLauncher({ type: 'cannot-listen', code: /** @type {NodeJS.ErrnoException} */ (error).code })
    process.exit(1)
  }
  await Promise.all([app.prepare(), running])
  front = await bundle.presstimeOpenFront?.(ROOT)
  await tellLauncher({ type: 'ready' })
}

/**
 * Stops gracefully: takes no new request, and finishes those that it has.
 * @returns {Promise<void>}
 */
async function stop() {
  if (stopping) return
  stopping = true
  await ready
  server.close()
  const { closeDatabase } = await running
  const steps = [finishRequests, () => app.close(), closeDatabase]
  for (const step of steps) {
    await step().catch((error) => {
      console.error(error)
      process.exitCode = 1
    })
  }
  process.exit()
}

/** @returns {Promise<void>} */
async function finishRequests() {
  const deadline = performance.now() + REQUEST_PATIENCE_MS
  while (answering > 0 && performance.now() < deadline) await sleep(20)
  server.closeAllConnections()
}

/**
 * Stops the server after the launcher was killed. An embedded database has died with it, so then it exits at once.
 * @returns {void}
 */
function onOrphaned() {
  if (process.env.PRESSTIME_EMBEDDED_URL) process.exit(1)
  setTimeout(() => process.exit(1), ORPHAN_PATIENCE_MS)
  void stop()
}

/**
 * @param {import('./run-server').ServerMessage} message
 * @returns {Promise<unknown>}
 */
function tellLauncher(message) {
  return new Promise((resolve) => process.send?.(message, resolve))
}
