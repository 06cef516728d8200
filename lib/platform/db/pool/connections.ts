import { attachDatabasePool } from '@vercel/functions/db-connections'
import { DatabaseError, Pool, type PoolClient, type QueryConfig, type QueryResult } from 'pg'
import { DatabaseUnavailable, isOutOfConnections, whyUnwritable } from '@/lib/platform/db/errors'
import { log } from '@/lib/platform/log'
import { cancelStatement } from './cancel-statement'
import { Liveness } from './liveness'
import { ConnectionQueue, type Quota } from './queue'

const CONNECT_MS = 10_000

/** The `application_name` of a process that only sweeps. The embedded database serves its connection first. */
export const SWEEP_NAME = 'presstime sweep'

interface ConnectionsOptions {
  url: string
  embedded: boolean
  onVercel: boolean
  size: number
  /** How long a connection stays open unused. With 0 it always does. */
  idleMs: number
  name?: string
}

/** One kind of work's part of the pool, and how long that work may wait. */
export interface Share extends Quota {
  /** The longest wait for a free connection. */
  waitMs: number
  /** The longest wait for one statement's answer. */
  statementMs: number
  /** Replaces `statementMs` inside a transaction, whose statements then keep waiting even if the database hangs. */
  transactionMs?: number
}

/** As much of a `pg` client as Prisma's adapter uses for a transaction. */
interface BorrowedClient {
  query: (config: QueryConfig) => Promise<QueryResult>
  release: () => void
  on: () => void
  removeListener: () => void
}

/** Logs only the message, because the pool attaches the whole client to the error, with its secret key. */
const warn = ({ message }: Error): void => log.warn({ reason: message }, 'database connection lost')

/** A process's connections. Every wait for one, or on one, has a limit, and ends sooner if the database hangs. */
export class Connections {
  private readonly pool: Pool
  private readonly liveness: Liveness
  private readonly queue: ConnectionQueue
  private readonly idle = new Set<PoolClient>()

  constructor({ url, embedded, onVercel, size, idleMs, name }: ConnectionsOptions) {
    this.queue = new ConnectionQueue(size)
    this.liveness = new Liveness(url, embedded)
    this.pool = new Pool({
      connectionString: url,
      application_name: name,
      max: size,
      connectionTimeoutMillis: CONNECT_MS,
      // After a failover the new server answers the probe, so only keep-alives end a long wait on the machine that has
      // gone.
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      idleTimeoutMillis: idleMs,
    })
    this.pool.on('error', warn)
    this.pool.on('release', (_, client) => this.idle.add(client))
    for (const event of ['acquire', 'remove'] as const) this.pool.on(event, (client) => this.idle.delete(client))
    if (onVercel) attachDatabasePool(this.pool)
  }

  /**
   * A share as the `Pool` that Prisma's adapter wants. The adapter calls only `query` and, for a transaction,
   * `connect`.
   */
  poolFor(share: Share): Pool {
    return Object.assign(new Pool(), {
      connect: () => this.lend(share),
      query: async (config: QueryConfig) => {
        const { query, release } = await this.lend(share)
        try {
          return await query(config)
        } finally {
          release()
        }
      },
    })
  }

  async close(): Promise<void> {
    if (!this.pool.ending) await this.pool.end()
  }

  private async lend(share: Share): Promise<BorrowedClient> {
    const client = (await this.connect(share)).on('error', warn)
    let hasBegun = false
    let isBroken = false
    let isReleased = false

    const release = (): void => {
      if (isReleased) return
      isReleased = true
      client.off('error', warn).release(isBroken)
      this.queue.leave(share)
    }
    const query = async (config: QueryConfig): Promise<QueryResult> => {
      if (isReleased) throw new DatabaseUnavailable('The connection was given up.')
      const transactionMs = hasBegun ? share.transactionMs : undefined
      hasBegun = true
      try {
        const outlastsHang = transactionMs !== undefined
        const result = await this.liveness.limit(client.query(config), transactionMs ?? share.statementMs, {
          outlastsHang,
        })
        this.liveness.noteAnswer()
        return result
      } catch (error) {
        // An outage or a failover that has broken this connection has broken the idle ones too.
        const breaksAll = error instanceof DatabaseUnavailable || whyUnwritable(error) === 'read_only'
        if (breaksAll) for (const other of this.idle) other.connection.stream.destroy()
        isBroken ||= breaksAll || !(error instanceof DatabaseError) || error.severity !== 'ERROR'
        if (error instanceof DatabaseUnavailable) {
          cancelStatement(client)
          release()
        }
        throw error
      }
    }
    return { query, release, on: () => {}, removeListener: () => {} }
  }

  /** Gets a connection. If the server has none to spare, it waits for one that this process already has. */
  private async connect(share: Share): Promise<PoolClient> {
    const deadline = performance.now() + share.waitMs
    for (;;) {
      if (!this.queue.enter(share)) {
        await this.queue.wait(share, (wait) => this.liveness.limit(wait, deadline - performance.now()))
      }
      const hasIdle = this.pool.idleCount > this.pool.waitingCount
      const connecting = this.pool.connect()
      try {
        const client = await (hasIdle ? connecting : this.liveness.limit(connecting, CONNECT_MS))
        if (!client.connection.stream.destroyed) return client
        // This idle connection is closed, which the pool would learn only a moment later.
        client.release(true)
        this.queue.leave(share)
      } catch (error) {
        void connecting.then(
          (late) => late.release(),
          () => {},
        )
        const canWait = isOutOfConnections(error) && this.pool.totalCount > 0
        if (canWait) this.queue.capAt(this.pool.totalCount)
        this.queue.leave(share)
        if (canWait && performance.now() < deadline) continue
        // Every failure to connect counts as an outage, even a changed password or a closed database.
        throw whyUnwritable(error)
          ? error
          : new DatabaseUnavailable('No connection to the database could be made.', { cause: error })
      }
    }
  }
}
