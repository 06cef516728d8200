import { callerGone, callerSignal } from './caller'

/** How long the queue stays capped at the open connections, once the server has refused another. */
const CAP_MS = 5_000

export interface Quota {
  /** The most connections that this kind of work uses at once. */
  size: number
  /** Serves this kind of work before the others when connections are short. */
  goesFirst?: boolean
}

/** Admits work to the pool within each quota, and queues the rest. */
export class ConnectionQueue {
  private readonly inUse = new Map<Quota, number>()
  private readonly waiting = new Map<Quota, Set<() => void>>()
  private taken = 0
  private cap = Infinity
  private capTimer: NodeJS.Timeout | undefined

  /** The quotas may add up to more than `size`. */
  constructor(private readonly size = Infinity) {}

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

  capAt(connections: number): void {
    this.cap = connections
    clearTimeout(this.capTimer)
    this.capTimer = setTimeout(() => {
      this.cap = Infinity
      this.admitWaiting()
    }, CAP_MS).unref()
  }

  private take(quota: Quota): boolean {
    const inUse = this.inUse.get(quota) ?? 0
    if (inUse >= quota.size || this.taken >= Math.min(this.size, this.cap)) return false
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
        // The quota just served goes to the back, so that a crowd of readers cannot keep the editors out.
        this.waiting.delete(quota)
        this.waiting.set(quota, line)
      }
    }
  }
}
