import type { Socket } from 'node:net'
import { SWEEP_NAME } from '@/lib/platform/db/pool/connections'
import type { Engine } from './engine'
import { readOffer } from './give-way'
import { failedAnswer, NO_ENCRYPTION, readRequests, ROLLBACK, type RunRequest } from './protocol'
import { Turns } from './turns'

/** How long a statement may run on once its client has gone. Nobody else can use the session meanwhile. */
const ORPHAN_PATIENCE_MS = 10_000

/** Even next to a slot, a transaction keeps the session for this long, which is enough for an ordinary edit. */
const GRACE_MS = 60

/**
 * Gives a function that serves one client until it leaves. Clients take turns at the engine's one session, each for a
 * statement or a whole transaction, as behind a transaction pooler. A client is greeted at once, whoever has the turn.
 */
export function shareSession(engine: Engine): (socket: Socket) => Promise<void> {
  const turns = new Turns()
  return (socket) => new Client(engine, turns, socket).serve()
}

class Client {
  private isSweep = false
  private hasTurn = false
  /** Whether the session is at work for this client, or in the middle of its statement. */
  private isBusy = false
  private deadline: NodeJS.Timeout | undefined
  /** Its transaction is `due` to be rolled back for a slot, or that is `done` and the client has yet to end it. */
  private givingWay: 'due' | 'done' | undefined

  constructor(
    private readonly engine: Engine,
    private readonly turns: Turns,
    private readonly socket: Socket,
  ) {}

  async serve(): Promise<void> {
    const { socket, engine } = this
    try {
      for await (const request of readRequests(socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>)) {
        if (request.kind === 'start') this.isSweep = request.applicationName === SWEEP_NAME
        if (request.kind !== 'run') socket.write(request.kind === 'start' ? engine.greeting : NO_ENCRYPTION)
        else if (this.givingWay === 'done' && request.statement !== 'ROLLBACK') this.refuse(request)
        else if (!(await this.runInTurn(request))) return
      }
    } finally {
      await this.rollBack()
    }
  }

  /** False if the client has gone. */
  private async runInTurn({ messages, statement, isOpen }: RunRequest): Promise<boolean> {
    if (!this.hasTurn) {
      this.givingWay = undefined
      await this.turns.take(this.isSweep)
      this.hasTurn = true
    }
    if (!this.socket.writable) return false
    const offeredMs = readOffer(statement)
    if (offeredMs !== undefined) this.deadline ??= setTimeout(() => this.giveWay(), Math.max(offeredMs, GRACE_MS))

    this.isBusy = true
    const inTransaction = await this.run(messages)
    this.isBusy = isOpen
    if (!inTransaction && !isOpen) {
      this.givingWay = undefined
      this.leave()
      this.turns.pass()
    } else if (this.givingWay === 'due') this.giveWay()
    return true
  }

  private async run(messages: Uint8Array[]): Promise<boolean> {
    const { socket, engine } = this
    let deadline: NodeJS.Timeout | undefined
    function onClose(): void {
      deadline = setTimeout(engine.kill, ORPHAN_PATIENCE_MS, 'a statement ran on after its client had gone')
    }
    socket.once('close', onClose)
    try {
      const { output, inTransaction } = await engine.run(messages)
      socket.write(output)
      return inTransaction
    } finally {
      socket.off('close', onClose)
      clearTimeout(deadline)
    }
  }

  /** Takes the session from the client's transaction, as soon as no statement of it is running. */
  private giveWay(): void {
    this.givingWay = this.isBusy ? 'due' : 'done'
    // This fails only if the engine has ended, and then every client is told.
    if (!this.isBusy) this.rollBack().catch(() => {})
  }

  /** Answers for a transaction that gave way, as if it had met a lock. Nothing more of it reaches the session. */
  private refuse({ statement, isOpen }: RunRequest): void {
    const hasEnded = statement === 'COMMIT'
    if (hasEnded) this.givingWay = undefined
    const status = isOpen ? undefined : hasEnded ? 'I' : 'E'
    this.socket.write(failedAnswer('55P03', 'the transaction was rolled back to let a slot go out', status))
  }

  private async rollBack(): Promise<void> {
    if (!this.hasTurn) return
    this.leave()
    await this.engine.run([ROLLBACK]).finally(() => this.turns.pass())
  }

  private leave(): void {
    this.hasTurn = false
    this.deadline = void clearTimeout(this.deadline)
  }
}
