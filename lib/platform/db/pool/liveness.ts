import { setTimeout as sleep } from 'node:timers/promises'
import { Client, DatabaseError } from 'pg'
import { DatabaseUnavailable } from '@/lib/platform/db/errors'

/** A probe gets three seconds, counted in steps so that a pause of this process is not blamed on the database. */
const PATIENCE = { steps: 30, stepMs: 100 }

/** A wait this long sends a probe, to learn whether the database hangs. */
const SUSPECT_MS = 1_000

/** One timer checks all waits, since a timer for each would slow every statement. */
const CHECK_INTERVAL_MS = 250

/** No probe is sent if the database has answered this recently. */
const FRESH_MS = 500

interface Wait {
  limitMs: number
  outlastsHang: boolean
  waitedMs: number
  giveUp: (error: Error) => void
}

/** Tells a database that hangs from one that is only busy, or deep in a long statement. */
export class Liveness {
  private readonly waits = new Set<Wait>()
  private watch: NodeJS.Timeout | undefined
  private answeredAt = -Infinity
  private probing: Promise<boolean> | undefined

  /** A probe of the embedded database only connects, since a statement would wait for its one session. */
  constructor(
    private readonly url: string,
    private readonly embedded: boolean,
  ) {}

  /** Notes that the database has answered, on any connection. */
  noteAnswer(): void {
    this.answeredAt = performance.now()
  }

  /**
   * Throws `DatabaseUnavailable` if `work` takes longer than `limitMs` or, without `outlastsHang`, if the database
   * hangs.
   */
  limit<Result>(work: Promise<Result>, limitMs: number, { outlastsHang = false } = {}): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      const wait: Wait = {
        limitMs,
        outlastsHang,
        waitedMs: 0,
        giveUp: (error) => (this.waits.delete(wait), reject(error)),
      }
      this.waits.add(wait)
      this.watch ??= setInterval(() => this.checkWaits(), CHECK_INTERVAL_MS).unref()
      work.then((result) => (this.waits.delete(wait), resolve(result)), wait.giveUp)
    })
  }

  private checkWaits(): void {
    if (this.waits.size === 0) this.watch = void clearInterval(this.watch)
    const suspects = new Set<Wait>()
    for (const wait of this.waits) {
      wait.waitedMs += CHECK_INTERVAL_MS
      if (wait.waitedMs > wait.limitMs)
        wait.giveUp(new DatabaseUnavailable(`Waited ${wait.waitedMs / 1000} s for the database.`))
      else if (!wait.outlastsHang && wait.waitedMs >= SUSPECT_MS) suspects.add(wait)
    }
    if (suspects.size === 0) return
    void this.isHanging().then((isHanging) => {
      if (isHanging) for (const { giveUp } of suspects) giveUp(new DatabaseUnavailable('The database hangs.'))
    })
  }

  /** Probes the database on a new connection. Concurrent callers share one probe. */
  private async isHanging(): Promise<boolean> {
    if (performance.now() - this.answeredAt < FRESH_MS) return false
    return (this.probing ??= this.probe().finally(() => (this.probing = undefined)))
  }

  private async probe(): Promise<boolean> {
    const began = performance.now()
    const client = new Client({ connectionString: this.url }).on('error', () => {})
    void client
      .connect()
      .then(() => (this.embedded ? undefined : client.query('SELECT 1')))
      .then(
        () => this.noteAnswer(),
        // A refusal, such as for want of connections, is an answer too.
        (error: unknown) => error instanceof DatabaseError && this.noteAnswer(),
      )
    for (let step = 0; step < PATIENCE.steps && this.answeredAt < began; step++) await sleep(PATIENCE.stepMs)
    void client.end()
    // `end` alone would wait for the database to close its side.
    client.connection.stream.destroy()
    return this.answeredAt < began
  }
}
