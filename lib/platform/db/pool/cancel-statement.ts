import { connect } from 'node:net'
import type { Client } from 'pg'

const CANCEL_REQUEST = 80_877_102
const PATIENCE_MS = 5_000

/**
 * Asks the server to stop a connection's statement. The server notices a closed connection only when it has an answer
 * to send, so statements that wait for a lock would pile up. `pg`'s own cancel has no timeout and does not survive an
 * error.
 */
export function cancelStatement(client: Client): void {
  const { host, port, processID, secretKey } = client as Client & { processID: number; secretKey: number }
  const request = Buffer.alloc(16)
  for (const [index, value] of [request.length, CANCEL_REQUEST, processID, secretKey].entries()) {
    request.writeInt32BE(value, 4 * index)
  }
  const socket = connect(host.startsWith('/') ? { path: `${host}/.s.PGSQL.${port}` } : { host, port })
  const close = (): void => void socket.destroy()
  socket.unref().on('error', close).setTimeout(PATIENCE_MS, close).resume().write(request)
}
