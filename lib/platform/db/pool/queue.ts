import { callerGone, callerSignal } from './caller'

/** How long the queue keeps to the connections that there are, once the server has refused another. */
const MAKE_DO_MS = 5_000

export interface Quota {
  /** The most connections that it uses at once. */
  size: number
  /** When connections are short, it is served before the others. */
  goesFirst?: boolean
}

/** Who may use a connection now, and who is next. */
export class ConnectionQueue {
  private readonly inUse = new Map<Quota, number>()
  private readonly waiting = new Map<Quota, Set<() => void>>()
  private taken = 0
  private room = Infinity
  private regrow: NodeJS.Timeout | undefined

  /** Takes a place if one is free. Throws if the caller has gone. */
  enter(quota: Quota): boolean {
    if (callerSignal()?.aborted) throw callerGone()
    return this.take(quota)
  }

  /** Waits for a place, for as long as `limit` lets it. Work whose caller has gone is dropped. */
  async wait(quota: Quota, limit: (wait: Promise<void>) => Promise<void>): Promise<void> {
    const gone = callerSignal()
    let admit = (): void => {}
    let drop = (): void => {}
    const admitted = new Promise<void>((resolve, reject) => {
      admit = resolve
      drop = () => reject(callerGone())
    })
    const line = this.waiting.get(quota) ?? new Set()
    this.waiting.set(quota, line.add(admit))
    gone?.addEventListener('abort', drop)
    try {
      await limit(admitted)
    } catch (error) {
      if (!line.delete(admit)) this.leave(quota)
      throw error
    } finally {
      gone?.removeEventListener('abort', drop)
    }
  }

  leave(quota: Quota): void {
    this.inUse.set(quota, (this.inUse.get(quota) ?? 1) - 1)
    this.taken -= 1
    this.admitWaiting()
  }

  makeDoWith(connections: number): void {
    this.room = connections
    clearTimeout(this.regrow)
    this.regrow = setTimeout(() => {
      this.room = Infinity
      this.admitWaiting()
    }, MAKE_DO_MS).unref()
  }

  private take(quota: Quota): boolean {
    const inUse = this.inUse.get(quota) ?? 0
    if (inUse >= quota.size || this.taken >= this.room) return false
    this.inUse.set(quota, inUse + 1)
    this.taken += 1
    return true
  }

  private admitWaiting(): void {
    const lines = [...this.waiting].sort(([a], [b]) => Number(b.goesFirst ?? 0) - Number(a.goesFirst ?? 0))
    for (const [quota, line] of lines) {
      for (const admit of line) {
        if (!this.take(quota)) break
        line.delete(admit)
        admit()
        // Its line goes to the back, so that a crowd of readers cannot keep the editors out.
        this.waiting.delete(quota)
        this.waiting.set(quota, line)
      }
    }
  }
}
