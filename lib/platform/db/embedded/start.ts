import { once } from 'node:events'
import { existsSync, renameSync, rmSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { log } from '@/lib/platform/log'
import { messageOf } from '@/lib/platform/refusal'
import { isDiskFull, syncPath, syncRecentFiles } from './disk'
import { createDatabase, startEngine, type Engine } from './engine'
import { fatalError } from './protocol'
import { shareSession } from './share-session'
import { databaseSocketIn, databaseUrlIn } from './socket-folder'

/**
 * The longest wait before a failed start is retried. The wait grows with the outage, and ends once a full disk has
 * room.
 */
const LONGEST_RETRY_MS = 30_000
const LOOK_FOR_ROOM_MS = 500

export interface EmbeddedDatabase {
  url: string
  stop: () => Promise<void>
}

/**
 * Runs PGlite behind a socket, and starts it again whenever it crashes. It asks for no password and guards no folder,
 * so the caller keeps `socketFolder` private and makes sure that nobody else has `folder` open.
 */
export async function startEmbedded({
  folder,
  socketFolder,
}: {
  folder: string
  socketFolder: string
}): Promise<EmbeddedDatabase> {
  if (existsSync(folder)) await syncRecentFiles(folder)
  else await create(folder)

  const stopping = new AbortController()
  const clients = new Set<Socket>()
  let engine: Engine | undefined = await startEngine(folder)
  /** The function that serves a client or, while the engine is down, the error to send it. */
  let serve: ((socket: Socket) => Promise<void>) | Uint8Array = shareSession(engine)

  const server = createServer((socket) => {
    socket.on('error', () => socket.destroy())
    if (serve instanceof Uint8Array) return void socket.resume().end(serve)
    clients.add(socket.once('close', () => clients.delete(socket)))
    void serve(socket).then(
      () => socket.end(),
      (error: unknown) => socket.end(refusalFor(error)),
    )
  })
  await once(server.listen(databaseSocketIn(socketFolder)), 'listening')

  async function keepRunning(): Promise<void> {
    let crashedAt = 0
    while (!stopping.signal.aborted) {
      try {
        if (engine) throw await engine.ended
        engine = await startEngine(folder)
        if (stopping.signal.aborted) return await engine.close()
        serve = shareSession(engine)
        log.info('embedded database recovered')
      } catch (err) {
        if (stopping.signal.aborted) return
        log.error({ err }, engine ? 'embedded database crashed' : 'embedded database could not start')
        serve = refusalFor(err)
        for (const socket of clients) socket.resume().end(serve)
        if (engine) crashedAt = performance.now()
        else await awaitRetry(folder, Math.min(performance.now() - crashedAt, LONGEST_RETRY_MS), stopping.signal)
        engine = undefined
      }
    }
  }
  const running = keepRunning()

  return {
    url: databaseUrlIn(socketFolder),
    stop: async () => {
      stopping.abort()
      server.close()
      for (const socket of clients) socket.destroy()
      await engine?.close()
      await running
    },
  }
}

/** Creates the database in a temporary folder and renames it, so that a kill or a power cut leaves no half-made one. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`
  rmSync(draft, { recursive: true, force: true })
  await createDatabase(draft)
  await syncRecentFiles(draft)
  renameSync(draft, folder)
  for (const parent of [dirname(folder), dirname(dirname(folder))]) await syncPath(parent)
}

/** The error for clients while the engine is down, with the SQLSTATE of a full disk or of a server in recovery. */
function refusalFor(cause: unknown): Uint8Array {
  const message = messageOf(cause)
  return fatalError(/No space left on device|Quota exceeded/i.test(message) ? '53100' : '57P03', message)
}

async function awaitRetry(folder: string, waitMs: number, stop: AbortSignal): Promise<void> {
  const wasFull = await isDiskFull(folder)
  for (let waited = 0; waited < waitMs && !stop.aborted; waited += LOOK_FOR_ROOM_MS) {
    await sleep(LOOK_FOR_ROOM_MS)
    if (wasFull && !(await isDiskFull(folder))) return
  }
}
