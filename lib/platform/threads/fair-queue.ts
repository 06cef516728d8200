import { callerGone } from '@/lib/platform/db/pool/caller'
import { KnownFailure } from '@/lib/platform/refusal'

export interface QueueLimits {
  /** The tasks that run at once. Each is of a different workspace, so no workspace can take them all. */
  running: number
  /** The tasks of one workspace that may wait. */
  waiting: number
  /** The size of their input. */
  waitingBytes: number
  /** All workspaces together may have this many times both. One that has none waiting is let in even so. */
  fullQueues: number
  /** A task that has waited for this long is refused. */
  waitSeconds?: number
  /** What waits, for the message that refuses more. */
  what: string
  retryAfterSeconds: number
}

interface Admission {
  /** The task is dropped if this aborts before its turn. */
  gone?: AbortSignal
  bytes?: number
  isNeverRefused?: boolean
}

/** The waiting tasks of a workspace: the function that lets each run, and its size. */
type Line = Map<() => void, number>

/** A bounded queue in which workspaces take turns, and each one's tasks run in order. */
export class FairQueue {
  private readonly running = new Set<string>()
  /** The workspaces that have tasks waiting, in the order of their turns. */
  private readonly lines = new Map<string, Line>()

  constructor(private readonly limits: QueueLimits) {}

  /** Runs `work` in the workspace's turn. */
  async run<Result>(
    workspaceId: string,
    work: () => Result | Promise<Result>,
    { gone, bytes = 0, isNeverRefused }: Admission = {},
  ): Promise<Result> {
    if (gone?.aborted) throw callerGone()
    if (!this.take(workspaceId)) {
      if (!isNeverRefused && !this.hasRoom(workspaceId, bytes)) throw this.refusal('Too many', 'are waiting')
      await this.wait(workspaceId, bytes, gone)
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

  private hasRoom(workspaceId: string, bytes: number): boolean {
    const { waiting, waitingBytes, fullQueues } = this.limits
    function fits(lines: Line[], times: number): boolean {
      const sizes = lines.flatMap((line) => [...line.values()])
      return sizes.length < waiting * times && sizes.reduce((sum, size) => sum + size, bytes) <= waitingBytes * times
    }
    const own = this.lines.get(workspaceId)
    return !own || (fits([own], 1) && fits([...this.lines.values()], fullQueues))
  }

  private refusal(which: string, doing: string): KnownFailure {
    const { what, retryAfterSeconds } = this.limits
    const message = `${which} ${what} ${doing}, so this was not begun. Try again in a moment.`
    return new KnownFailure({ code: 'UNAVAILABLE', message, retryAfterSeconds })
  }

  private wait(workspaceId: string, bytes: number, gone?: AbortSignal): Promise<void> {
    const { waitSeconds } = this.limits
    const line: Line = this.lines.get(workspaceId) ?? new Map<() => void, number>()
    return new Promise((resolve, reject) => {
      const leaveLine = (): void => {
        gone?.removeEventListener('abort', drop)
        clearTimeout(overdue)
        line.delete(admit)
        if (line.size === 0) this.lines.delete(workspaceId)
      }
      const admit = (): void => (leaveLine(), resolve())
      const drop = (): void => (leaveLine(), reject(callerGone()))
      const giveUp = (): void => (leaveLine(), reject(this.refusal('Other', 'are still under way')))
      const overdue = waitSeconds === undefined ? undefined : setTimeout(giveUp, waitSeconds * 1000)
      gone?.addEventListener('abort', drop)
      this.lines.set(workspaceId, line.set(admit, bytes))
    })
  }

  /** Sends the workspace to the back, and gives its place to the first that has no task running. */
  private leave(workspaceId: string): void {
    this.running.delete(workspaceId)
    const own = this.lines.get(workspaceId)
    this.lines.delete(workspaceId)
    if (own) this.lines.set(workspaceId, own)
    for (const [next, [first]] of this.lines) if (this.take(next)) return first?.[0]()
  }
}
