import { PrismaPg } from '@prisma/adapter-pg'
import pRetry from 'p-retry'
import { Refusal } from '@/lib/platform/refusal'
import { isLockFailure } from './errors'
import { PrismaClient } from './generated/client'
import { Connections, type Share } from './pool/connections'
import { REQUIRE_RELEASE } from './schema-version'
import type { Queryable } from './sql'

/** Connections per process. Each kind of work has a share, so that neither edits nor the sweep can leave a reader waiting. */
export const POOL_SIZE = { read: 8, write: 4, sweep: 8 } as const

const LONGEST_TRANSACTION_MS = 600_000

/** These limits hold while the database answers others. One that hangs ends a wait within seconds: see pool/liveness.ts. */
const SHARES = {
  read: { size: POOL_SIZE.read, waitMs: 30_000, statementMs: 30_000 },
  write: { size: POOL_SIZE.write, waitMs: 120_000, statementMs: 120_000 },
  sweep: {
    size: POOL_SIZE.sweep,
    waitMs: 120_000,
    statementMs: 30_000,
    patientMs: LONGEST_TRANSACTION_MS,
    goesFirst: true,
  },
  // Anybody may have to wait there for a whole cohort.
  embedded: { size: 1, waitMs: 120_000, statementMs: LONGEST_TRANSACTION_MS },
} satisfies Record<string, Share>

/** Longer than the longest lead, for which a cohort holds its pages. */
const LOCK_PATIENCE_MS = 90_000

/** A server that is paused in the middle of an edit loses its locks after this long, so that the page can go out. */
const IDLE_PATIENCE_MS = 30_000

/** The wait to begin is limited by the share. */
const TRANSACTION_OPTIONS = { maxWait: LONGEST_TRANSACTION_MS, timeout: LONGEST_TRANSACTION_MS }

export interface Database {
  /** PGlite is one connection, which all work then shares. Nothing may query beside its own open transaction. */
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
  const size = embedded ? 1 : POOL_SIZE.read + POOL_SIZE.write + POOL_SIZE.sweep
  const connections = new Connections({ url, embedded, onVercel, size })
  const connect = (share: Share): PrismaClient =>
    new PrismaClient({ adapter: new PrismaPg(connections.poolFor(share)), transactionOptions: TRANSACTION_OPTIONS })
  const only = embedded ? connect(SHARES.embedded) : undefined
  const client = only ?? connect(SHARES.read)
  const writer = only ?? connect(SHARES.write)
  const sweep = only ?? connect(SHARES.sweep)

  return {
    embedded,
    client,
    sweep,
    transaction: (work) => waitOutLocks(writer, embedded ? 0 : IDLE_PATIENCE_MS, work),
    close: async () => {
      await Promise.all([...new Set([client, writer, sweep])].map((each) => each.$disconnect()))
      await connections.close()
    },
  }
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
        SELECT ${REQUIRE_RELEASE}, set_config('lock_timeout', '50ms', TRUE),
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
