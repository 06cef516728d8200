import { setTimeout as sleep } from 'node:timers/promises'
import { PrismaPg } from '@prisma/adapter-pg'
import pRetry from 'p-retry'
import { Refusal } from '@/lib/platform/refusal'
import { offerToGiveWay } from './embedded/give-way'
import { isLockFailure } from './errors'
import { PrismaClient } from './generated/client'
import { Connections, SWEEP_NAME, type Share } from './pool/connections'
import { readDirectly } from './read-directly'
import { REQUIRE_RELEASE } from './schema-version'
import type { Queryable, Reads } from './sql'

/** Connections per instance. Each kind of work has a share, so that neither edits nor the sweep can leave a reader waiting. */
export const POOL_SIZE = { read: 8, write: 4, sweep: 8 } as const

const LONGEST_TRANSACTION_MS = 600_000

/** The limits apply while the database is merely busy. If it hangs, pool/liveness.ts ends a wait within seconds. */
const SHARES = {
  read: { size: POOL_SIZE.read, waitMs: 30_000, statementMs: 30_000 },
  write: { size: POOL_SIZE.write, waitMs: 120_000, statementMs: 120_000 },
  sweep: {
    size: POOL_SIZE.sweep,
    waitMs: 120_000,
    statementMs: 30_000,
    transactionMs: LONGEST_TRANSACTION_MS,
    goesFirst: true,
  },
  // Where the sweep has a process to itself, its background tasks take turns at one of the sweep's connections.
  background: { size: 1, waitMs: 120_000, statementMs: 120_000 },
  // A thread of the pool runs one task at a time, so its reads and writes share a few connections.
  task: { size: 2, waitMs: 120_000, statementMs: 120_000 },
  // On the embedded database's one connection, any statement may have to wait for a whole cohort.
  embedded: { size: 1, waitMs: 120_000, statementMs: LONGEST_TRANSACTION_MS },
} satisfies Record<string, Share>

/** The share behind each client, by what a process serves, and the most connections that they have between them. */
const PROCESSES = {
  both: { shares: [SHARES.read, SHARES.write, SHARES.sweep], size: POOL_SIZE.read + POOL_SIZE.write + POOL_SIZE.sweep },
  requests: { shares: [SHARES.read, SHARES.write, SHARES.read], size: POOL_SIZE.read + POOL_SIZE.write },
  sweep: { shares: [SHARES.background, SHARES.background, SHARES.sweep], size: POOL_SIZE.sweep },
  task: { shares: [SHARES.task, SHARES.task, SHARES.task], size: SHARES.task.size },
} satisfies Record<string, Process>

const ON_EMBEDDED: Process = { shares: [SHARES.embedded, SHARES.embedded, SHARES.embedded], size: 1 }

interface Process {
  shares: [client: Share, writer: Share, sweep: Share]
  size: number
}

const IDLE_MS = 120_000

/** Threads and Vercel's functions are many, and each has connections of its own. */
const BRIEFLY_IDLE_MS = 5_000

/** How long an edit retries for a lock. It exceeds the longest lead, during which a cohort holds its pages. */
const LOCK_PATIENCE_MS = 90_000

/** A server that is paused in the middle of an edit loses its locks after this long, so that the page can go out. */
const IDLE_PATIENCE_MS = 30_000

/** On the embedded database a write gives way to slots for this long. Then it goes ahead, or frequent slots would starve it. */
const GIVING_WAY_MS = 30_000

/** The last slot that a write gives way to has this long to go out. */
const LAST_SLOT_MS = 500

const CLIENT_OPTIONS = {
  // Prisma's limits are set high, because each share of the pool limits the wait for a connection itself.
  transactionOptions: { maxWait: LONGEST_TRANSACTION_MS, timeout: LONGEST_TRANSACTION_MS },
  // Outside production, Prisma would otherwise record a stack trace for every query.
  errorFormat: 'minimal',
} as const

export interface Database {
  url: string
  /** PGlite is one connection, which all work then shares. Nothing may query beside its own open transaction. */
  embedded: boolean
  /** The client for reads, and for single writes that no cohort can block. */
  client: PrismaClient
  /** The same connections as `client`, for the statements that every reader of a site waits for. */
  direct: Reads
  sweep: PrismaClient
  /** `work` may run more than once, so it must have no effect outside `tx`. */
  transaction: <Result>(work: (tx: Queryable) => Promise<Result>) => Promise<Result>
  close: () => Promise<void>
}

interface DatabaseOptions {
  url: string
  embedded: boolean
  /** A Vercel function is suspended between requests, and its idle connections must close before that. */
  onVercel?: boolean
  /** Under a launcher an instance is two processes, which divide its connections. A thread of the pool has its own. */
  serves?: keyof typeof PROCESSES
}

export function openDatabase({ url, embedded, onVercel = false, serves = 'both' }: DatabaseOptions): Database {
  const { shares, size }: Process = embedded ? ON_EMBEDDED : PROCESSES[serves]
  const connections = new Connections({
    url,
    embedded,
    onVercel,
    size,
    idleMs: embedded ? 0 : onVercel || serves === 'task' ? BRIEFLY_IDLE_MS : IDLE_MS,
    name: serves === 'sweep' ? SWEEP_NAME : undefined,
  })
  const clients = new Map<Share, PrismaClient>()
  function clientOf(share: Share): PrismaClient {
    const client =
      clients.get(share) ?? new PrismaClient({ adapter: new PrismaPg(connections.poolFor(share)), ...CLIENT_OPTIONS })
    clients.set(share, client)
    return client
  }
  const [client, writer, sweep] = [clientOf(shares[0]), clientOf(shares[1]), clientOf(shares[2])]

  return {
    url,
    embedded,
    client,
    direct: readDirectly(connections.poolFor(shares[0])),
    sweep,
    transaction: (work) => transactWithLockRetries(writer, embedded, work),
    close: async () => {
      await Promise.all([...clients.values()].map((each) => each.$disconnect()))
      await connections.close()
    },
  }
}

/** Runs a transaction, and retries it while it meets locks. It holds no connection as it waits, so other edits go on. */
async function transactWithLockRetries<Result>(
  writer: PrismaClient,
  embedded: boolean,
  work: (tx: Queryable) => Promise<Result>,
): Promise<Result> {
  const idleMs = embedded ? 0 : IDLE_PATIENCE_MS
  const givesWayUntil = embedded ? performance.now() + GIVING_WAY_MS : -Infinity
  let slot: number | undefined

  const attempt = (): Promise<Result> =>
    writer.$transaction(async (tx) => {
      await tx.$executeRaw`
        SELECT ${REQUIRE_RELEASE}, set_config('lock_timeout', '50ms', TRUE),
          set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, TRUE)`
      slot = performance.now() < givesWayUntil ? await offerToGiveWay(tx) : undefined
      return work(tx)
    })

  try {
    return await pRetry(attempt, {
      retries: Infinity,
      maxRetryTime: LOCK_PATIENCE_MS + (embedded ? LONGEST_TRANSACTION_MS : 0),
      minTimeout: 20,
      maxTimeout: 500,
      randomize: true,
      async shouldRetry({ error }) {
        if (!isLockFailure(error)) return false
        if (slot) await sleep(Math.max(slot - performance.now(), 0))
        if (slot && performance.now() >= givesWayUntil) await sleep(LAST_SLOT_MS)
        return true
      },
    })
  } catch (error) {
    if (!isLockFailure(error)) throw error
    throw new Refusal('CONFLICT', 'Another change is still holding this page, so nothing was changed. Try again.')
  }
}
