import type { Socket } from 'node:net'
import pLimit from 'p-limit'
import type { Engine } from './engine'
import { NO_ENCRYPTION, readRequests, ROLLBACK } from './protocol'

/** How long a statement may run on once its client has gone. Nobody else can use the session meanwhile. */
const ORPHAN_PATIENCE_MS = 10_000

/**
 * Gives a function that serves one client until it leaves. Clients take turns at the engine's one session, each for a
 * statement or a whole transaction, as behind a transaction pooler. A client is greeted at once, whoever has the turn.
 */
export function shareSession(engine: Engine): (socket: Socket) => Promise<void> {
  const turns = pLimit(1)
  /** Waits until the session is free, and gives the function that frees it again. */
  const awaitTurn = (): Promise<() => void> => new Promise((begin) => void turns(() => new Promise<void>(begin)))

  async function run(socket: Socket, messages: Uint8Array[]): Promise<boolean> {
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

  return async (socket) => {
    let endTurn: (() => void) | undefined
    try {
      for await (const request of readRequests(socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>)) {
        if (request.kind !== 'run') {
          socket.write(request.kind === 'start' ? engine.greeting : NO_ENCRYPTION)
          continue
        }
        endTurn ??= await awaitTurn()
        if (!socket.writable) return
        if ((await run(socket, request.messages)) || request.isOpen) continue
        endTurn()
        endTurn = undefined
      }
    } finally {
      if (endTurn) await engine.run([ROLLBACK]).finally(endTurn)
    }
  }
}
