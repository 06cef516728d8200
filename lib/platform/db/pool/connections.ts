import { attachDatabasePool } from '@vercel/functions/db-connections'
import { DatabaseError, Pool, type PoolClient, type QueryConfig, type QueryResult } from 'pg'
import { DatabaseUnavailable, isOutOfConnections, whyUnwritable } from '@/lib/platform/db/errors'
import { log } from '@/lib/platform/log'
import { cancelStatement } from './cancel-statement'
import { Liveness } from './liveness'
import { ConnectionQueue, type Quota } from './queue'

const CONNECT_MS = 10_000

/** One kind of work's part of the pool, and how long that work may wait. */
export interface Share extends Quota {
  /** For a free connection. */
  waitMs: number
  /** For one statement's answer. */
  statementMs: number
  /** In place of `statementMs` inside a transaction, which then also sits out a database that hangs. */
  patientMs?: number
}

/** As much of a `pg` client as Prisma's adapter uses for a transaction. */
interface Loan {
  query: (config: QueryConfig) => Promise<QueryResult>
  release: () => void
  on: () => void
  removeListener: () => void
}

/** The pool hangs the whole client on the error, with its key for cancelling. */
const warn = ({ message }: Error): void => log.warn({ reason: message }, 'database connection lost')

/** A process's connections. Every wait for one, or on one, has a limit, and ends sooner if the database hangs. */
export class Connections {
  private readonly pool: Pool
  private readonly liveness: Liveness
  private readonly queue = new ConnectionQueue()
  private readonly idle = new Set<PoolClient>()

  constructor({ url, embedded, onVercel, size }: { url: string; embedded: boolean; onVercel: boolean; size: number }) {
    this.liveness = new Liveness(url, embedded)
    this.pool = new Pool({
      connectionString: url,
      max: size,
      connectionTimeoutMillis: CONNECT_MS,
      // After a failover the database answers others, and only this ends a patient wait on the machine that has gone.
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      idleTimeoutMillis: embedded ? 0 : onVercel ? 5_000 : 120_000,
    })
    this.pool.on('error', warn)
    this.pool.on('release', (_, client) => this.idle.add(client))
    for (const event of ['acquire', 'remove'] as const) this.pool.on(event, (client) => this.idle.delete(client))
    if (onVercel) attachDatabasePool(this.pool)
  }

  /** For Prisma's adapter, which wants a `Pool`, and calls only its `query` and, for a transaction, its `connect`. */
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

  private async lend(share: Share): Promise<Loan> {
    const client = (await this.connect(share)).on('error', warn)
    let hasBegun = false
    let isSpoiled = false
    let isReleased = false

    const release = (): void => {
      if (isReleased) return
      isReleased = true
      client.off('error', warn).release(isSpoiled)
      this.queue.leave(share)
    }
    const query = async (config: QueryConfig): Promise<QueryResult> => {
      if (isReleased) throw new DatabaseUnavailable('The connection was given up.')
      const patientMs = hasBegun ? share.patientMs : undefined
      hasBegun = true
      try {
        const isPatient = patientMs !== undefined
        const result = await this.liveness.limit(client.query(config), patientMs ?? share.statementMs, { isPatient })
        this.liveness.heard()
        return result
      } catch (error) {
        // Whatever cut this connection off, or left it with a standby after a failover, has done so to the idle ones.
        const spoilsAll = error instanceof DatabaseUnavailable || whyUnwritable(error) === 'read_only'
        if (spoilsAll) for (const other of this.idle) other.connection.stream.destroy()
        isSpoiled ||= spoilsAll || !(error instanceof DatabaseError) || error.severity !== 'ERROR'
        if (error instanceof DatabaseUnavailable) {
          cancelStatement(client)
          release()
        }
        throw error
      }
    }
    return { query, release, on: () => {}, removeListener: () => {} }
  }

  /** When the server has no connection to spare, work waits for one of those that this process has. */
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
        // The pool learns that an idle one was closed only a moment later.
        client.release(true)
        this.queue.leave(share)
      } catch (error) {
        void connecting.then(
          (late) => late.release(),
          () => {},
        )
        const canMakeDo = isOutOfConnections(error) && this.pool.totalCount > 0
        if (canMakeDo) this.queue.makeDoWith(this.pool.totalCount)
        this.queue.leave(share)
        if (canMakeDo && performance.now() < deadline) continue
        // Whatever keeps a connection from being made is an outage, a changed password or a closed database too.
        throw whyUnwritable(error)
          ? error
          : new DatabaseUnavailable('No connection to the database could be made.', { cause: error })
      }
    }
  }
}
