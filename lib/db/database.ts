import { PrismaPg } from '@prisma/adapter-pg'
import { attachDatabasePool } from '@vercel/functions/db-connections'
import pRetry from 'p-retry'
import { Pool } from 'pg'
import { log } from '@/lib/core/log'
import { Refusal } from '@/lib/core/refusal'
import { isLockFailure } from './errors'
import { PrismaClient } from './generated/client'
import type { Queryable } from './sql'

/** Connections per process. Three pools, so that neither edits nor the sweep can leave a reader waiting. */
export const POOL_SIZE = { read: 8, write: 4, sweep: 8 } as const

/** Longer than the longest lead, for which a cohort holds its pages. */
const LOCK_PATIENCE_MS = 90_000

/** A server that is paused in the middle of an edit loses its locks after this long, so that the page can go out. */
const IDLE_PATIENCE_MS = 30_000

const TRANSACTION_OPTIONS = { maxWait: 120_000, timeout: 600_000 }

export interface Database {
  /** PGlite is one connection, which the three pools then share. Nothing may query beside its own open transaction. */
  embedded: boolean
  /** For reads, and single writes that no cohort can block. */
  client: PrismaClient
  sweep: PrismaClient
  /** `work` may run more than once, so it must have no effect outside `tx`. */
  transaction: <Result>(work: (tx: Queryable) => Promise<Result>) => Promise<Result>
  close: () => Promise<void>
}

interface DatabaseOptions {
  url: string
  embedded: boolean
  /** A function is suspended between requests, and its idle connections must close before that. */
  onVercel?: boolean
}

export function openDatabase({ url, embedded, onVercel = false }: DatabaseOptions): Database {
  const only = embedded ? connect(new Pool({ connectionString: url, max: 1, idleTimeoutMillis: 0 })) : undefined
  function pool(max: number): PrismaClient {
    if (only) return only
    const connections = new Pool({ connectionString: url, max, idleTimeoutMillis: onVercel ? 5_000 : 120_000 })
    if (onVercel) attachDatabasePool(connections)
    return connect(connections)
  }
  const client = pool(POOL_SIZE.read)
  const writer = pool(POOL_SIZE.write)
  const sweep = pool(POOL_SIZE.sweep)

  return {
    embedded,
    client,
    sweep,
    transaction: (work) => waitOutLocks(writer, embedded ? 0 : IDLE_PATIENCE_MS, work),
    close: async () => {
      await Promise.all([...new Set([client, writer, sweep])].map((each) => each.$disconnect()))
    },
  }
}

function connect(pool: Pool): PrismaClient {
  const warn = (err: Error): void => log.warn({ err }, 'database connection lost')
  const adapter = new PrismaPg(pool, { disposeExternalPool: true, onPoolError: warn, onConnectionError: warn })
  return new PrismaClient({ adapter, transactionOptions: TRANSACTION_OPTIONS })
}

/** An edit that meets a cohort's locks waits off its connection, so that edits to other pages go on meanwhile. */
async function waitOutLocks<Result>(
  writer: PrismaClient,
  idleMs: number,
  work: (tx: Queryable) => Promise<Result>,
): Promise<Result> {
  const attempt = (): Promise<Result> =>
    writer.$transaction(async (tx) => {
      await tx.$executeRaw`
        SELECT set_config('lock_timeout', '50ms', TRUE),
          set_config('idle_in_transaction_session_timeout', ${String(idleMs)}, TRUE)`
      return work(tx)
    })

  try {
    return await pRetry(attempt, {
      retries: Infinity,
      maxRetryTime: LOCK_PATIENCE_MS,
      minTimeout: 20,
      maxTimeout: 500,
      randomize: true,
      shouldRetry: ({ error }) => isLockFailure(error),
    })
  } catch (error) {
    if (!isLockFailure(error)) throw error
    throw new Refusal('CONFLICT', 'Another change is still holding this page, so nothing was changed. Try again.')
  }
}
