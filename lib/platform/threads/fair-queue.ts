import { callerGone } from '@/lib/platform/db/pool/caller'
import { KnownFailure } from '@/lib/platform/refusal'

export interface QueueLimits {
  /** The tasks that run at once. Each is of a different workspace, so no workspace can take them all. */
  running: number
  /** The tasks of one workspace that may wait. */
  waiting: number
  /** The tasks of all workspaces that may wait. A workspace that has none waiting is let in even so. */
  waitingInAll: number
  /** What waits, for the message that refuses more. */
  what: string
  retryAfterSeconds: number
}

interface Admission {
  /** The task is dropped if this aborts before its turn. */
  gone?: AbortSignal
  isNeverRefused?: boolean
}

/** A bounded queue in which workspaces take turns, and each one's tasks run in order. */
export class FairQueue {
  private readonly running = new Set<string>()
  /** The workspaces that have tasks waiting, in the order of their turns. */
  private readonly lines = new Map<string, Set<() => void>>()
  private waitingInAll = 0

  constructor(private readonly limits: QueueLimits) {}

  /** Runs `work` in the workspace's turn. */
  async run<Result>(
    workspaceId: string,
    work: () => Result | Promise<Result>,
    { gone, isNeverRefused }: Admission = {},
  ): Promise<Result> {
    if (gone?.aborted) throw callerGone()
    if (!this.take(workspaceId)) {
      if (!isNeverRefused) this.requireRoom(workspaceId)
      await this.wait(workspaceId, gone)
    }
    try {
      return await work()
    } finally {
      this.leave(workspaceId)
    }
  }

  private take(workspaceId: string): boolean {
    if (this.running.size >= this.limits.running || this.running.has(workspaceId)) return false
    this.running.add(workspaceId)
    return true
  }

  private requireRoom(workspaceId: string): void {
    const { waiting, waitingInAll, what, retryAfterSeconds } = this.limits
    const own = this.lines.get(workspaceId)?.size ?? 0
    if (own === 0 || (own < waiting && this.waitingInAll < waitingInAll)) return
    const message = `Too many ${what} are waiting, so this was not begun. Try again in a moment.`
    throw new KnownFailure({ code: 'UNAVAILABLE', message, retryAfterSeconds })
  }

  private wait(workspaceId: string, gone?: AbortSignal): Promise<void> {
    const line = this.lines.get(workspaceId) ?? new Set()
    return new Promise((resolve, reject) => {
      const leaveLine = (): void => {
        gone?.removeEventListener('abort', drop)
        this.waitingInAll -= 1
        line.delete(admit)
        if (line.size === 0) this.lines.delete(workspaceId)
      }
      const admit = (): void => (leaveLine(), resolve())
      const drop = (): void => (leaveLine(), reject(callerGone()))
      gone?.addEventListener('abort', drop)
      this.waitingInAll += 1
      this.lines.set(workspaceId, line.add(admit))
    })
  }

  /** Sends the workspace to the back, and gives its place to the first that has no task running. */
  private leave(workspaceId: string): void {
    this.running.delete(workspaceId)
    const own = this.lines.get(workspaceId)
    this.lines.delete(workspaceId)
    if (own) this.lines.set(workspaceId, own)
    for (const [next, [admit]] of this.lines) if (this.take(next)) return admit?.()
  }
}
