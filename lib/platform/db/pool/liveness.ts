import { setTimeout as sleep } from 'node:timers/promises'
import { Client, DatabaseError } from 'pg'
import { DatabaseUnavailable } from '@/lib/platform/db/errors'

/** Three seconds, counted in steps so that a pause of this process is not taken for one of the database. */
const PATIENCE = { steps: 30, stepMs: 100 }

/** After this long, a wait asks whether the database hangs. */
const SUSPECT_MS = 1_000

/** One timer looks at all waits, since one for each would slow every statement. */
const LOOK_MS = 250

/** An answer this recent is proof enough. */
const FRESH_MS = 500

interface Wait {
  limitMs: number
  isPatient: boolean
  waitedMs: number
  giveUp: (error: Error) => void
}

/** Tells a database that hangs from one that is only busy, or deep in a long statement. */
export class Liveness {
  private readonly waits = new Set<Wait>()
  private watch: NodeJS.Timeout | undefined
  private heardAt = -Infinity
  private asking: Promise<boolean> | undefined

  /** The embedded database is only greeted, since a statement would wait for its one session. */
  constructor(
    private readonly url: string,
    private readonly embedded: boolean,
  ) {}

  /** Notes that the database has answered, on any connection. */
  heard(): void {
    this.heardAt = performance.now()
  }

  /** Throws `DatabaseUnavailable` if `work` takes longer than `limitMs` or, unless the wait is patient, if the database hangs. */
  limit<Result>(work: Promise<Result>, limitMs: number, { isPatient = false } = {}): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      const wait: Wait = {
        limitMs,
        isPatient,
        waitedMs: 0,
        giveUp: (error) => (this.waits.delete(wait), reject(error)),
      }
      this.waits.add(wait)
      this.watch ??= setInterval(() => this.lookAtWaits(), LOOK_MS).unref()
      work.then((result) => (this.waits.delete(wait), resolve(result)), wait.giveUp)
    })
  }

  private lookAtWaits(): void {
    if (this.waits.size === 0) this.watch = void clearInterval(this.watch)
    const suspects = new Set<Wait>()
    for (const wait of this.waits) {
      wait.waitedMs += LOOK_MS
      if (wait.waitedMs > wait.limitMs)
        wait.giveUp(new DatabaseUnavailable(`Waited ${wait.waitedMs / 1000} s for the database.`))
      else if (!wait.isPatient && wait.waitedMs >= SUSPECT_MS) suspects.add(wait)
    }
    if (suspects.size === 0) return
    void this.isHanging().then((isHanging) => {
      if (isHanging) for (const { giveUp } of suspects) giveUp(new DatabaseUnavailable('The database hangs.'))
    })
  }

  /** All who ask at once share one new connection. */
  private async isHanging(): Promise<boolean> {
    if (performance.now() - this.heardAt < FRESH_MS) return false
    return (this.asking ??= this.ask().finally(() => (this.asking = undefined)))
  }

  private async ask(): Promise<boolean> {
    const began = performance.now()
    const client = new Client({ connectionString: this.url }).on('error', () => {})
    void client
      .connect()
      .then(() => (this.embedded ? undefined : client.query('SELECT 1')))
      .then(
        () => this.heard(),
        // A refusal, such as for want of connections, is an answer too.
        (error: unknown) => error instanceof DatabaseError && this.heard(),
      )
    for (let step = 0; step < PATIENCE.steps && this.heardAt < began; step++) await sleep(PATIENCE.stepMs)
    void client.end()
    // Ending alone would wait for the database to close its side.
    client.connection.stream.destroy()
    return this.heardAt < began
  }
}
