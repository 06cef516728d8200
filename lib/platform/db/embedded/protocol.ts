/** The protocol's version in a startup message. This file reads only as much of the protocol as sharing a session takes. */

const VERSION_3 = 196_608

/** A client that sends one of these in place of its version is asking for TLS or for GSSAPI. */
const ENCRYPTION_REQUESTS = [80_877_103, 80_877_104]

/** Query, Sync and Flush: the messages after which a client waits for an answer. */
const AWAITED = ['Q', 'S', 'H']

function frame(type: string, body: Buffer): Uint8Array {
  const length = Buffer.alloc(4)
  length.writeInt32BE(body.length + 4)
  return new Uint8Array(Buffer.concat([Buffer.from(type), length, body]))
}

export const STARTUP: Uint8Array = frame('', Buffer.from('\0\x03\0\0user\0postgres\0database\0postgres\0\0'))
export const ROLLBACK: Uint8Array = frame('Q', Buffer.from('ROLLBACK\0'))
export const NO_ENCRYPTION: Uint8Array = Buffer.from('N')

/** An error that ends the connection. `state` is an SQLSTATE. */
export function fatalError(state: string, message: string): Uint8Array {
  return errorResponse('FATAL', state, message)
}

/** The answer to a request that failed. `status` is the transaction's, which a request that is still open is not told. */
export function failedAnswer(state: string, message: string, status: 'I' | 'E' | undefined): Uint8Array {
  return Buffer.concat([errorResponse('ERROR', state, message), ...(status ? [frame('Z', Buffer.from(status))] : [])])
}

function errorResponse(severity: string, state: string, message: string): Uint8Array {
  return frame('E', Buffer.from(`S${severity}\0V${severity}\0C${state}\0M${message.replaceAll('\0', '')}\0\0`))
}

export interface RunRequest {
  kind: 'run'
  messages: Uint8Array[]
  /** The client flushed and has yet to sync, so that its statement is still in the session. */
  isOpen: boolean
  /** The text of a short statement that binds no values. */
  statement?: string
}

type ClientRequest = { kind: 'encrypt' } | { kind: 'start'; applicationName: string | undefined } | RunRequest

const SHORT_BYTES = 64

/** Splits a client's bytes into requests that each expect one answer. A Terminate or a cancel request ends the stream. */
export async function* readRequests(source: AsyncIterable<Buffer>): AsyncGenerator<ClientRequest> {
  const take = byteReader(source)
  for (;;) {
    const length = await take(4)
    const body = length && (await take(length.readInt32BE() - 4))
    const code = body?.readInt32BE() ?? 0
    if (code === VERSION_3) {
      yield { kind: 'start', applicationName: /\0application_name\0([^\0]*)/.exec(String(body))?.[1] }
      break
    }
    if (!ENCRYPTION_REQUESTS.includes(code)) return
    yield { kind: 'encrypt' }
  }

  let messages: Uint8Array[] = []
  for (;;) {
    const head = await take(5)
    const body = head && (await take(head.readInt32BE(1) - 4))
    const type = head?.toString('latin1', 0, 1) ?? 'X'
    if (!body || type === 'X') return
    messages.push(frame(type, body))
    if (!AWAITED.includes(type)) continue
    const statement = type === 'Q' && body.length <= SHORT_BYTES ? body.toString('utf8', 0, body.length - 1) : undefined
    yield { kind: 'run', messages, isOpen: type === 'H', statement }
    messages = []
  }
}

/** Gives a function that reads exactly `count` bytes, or undefined once the source has ended. */
function byteReader(source: AsyncIterable<Buffer>): (count: number) => Promise<Buffer | undefined> {
  const chunks = source[Symbol.asyncIterator]()
  let rest: Buffer = Buffer.alloc(0)
  return async (count) => {
    const parts = [rest]
    for (let size = rest.length; size < count;) {
      const next = await chunks.next()
      if (next.done) return undefined
      parts.push(next.value)
      size += next.value.length
    }
    const all = parts.length === 1 ? rest : Buffer.concat(parts)
    rest = all.subarray(count)
    return all.subarray(0, count)
  }
}
