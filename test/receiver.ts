import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import type { Payload } from '@/lib/events/webhooks/write-body'

export interface Received extends Payload {
  id: string
  path: string
  headers: Record<string, string>
  body: string
  response: ServerResponse
}

export interface Receiver {
  /** The path stands for the token that such an address often holds. */
  url: string
  requests: Received[]
  /** How many connections it has accepted. */
  connections: number
  /** The status to answer with. With null, the request is left open. */
  answer: (request: Received) => number | null
  stop: () => Promise<void>
  /** Listens on the same port again. */
  start: () => Promise<void>
}

/** A webhook's receiver on loopback, which keeps no process alive. */
export async function startReceiver(): Promise<Receiver> {
  const server = createServer((request, response) => {
    void text(request).then(
      (body) => {
        const headers = request.headers as Record<string, string>
        const [id = '', path = ''] = [headers['webhook-id'], request.url]
        const received = { ...(JSON.parse(body) as Payload), id, path, headers, body, response }
        receiver.requests.push(received)
        const status = receiver.answer(received)
        if (status !== null) response.writeHead(status).end()
      },
      () => response.destroy(),
    )
  })
  server.unref().on('connection', () => (receiver.connections += 1))
  const listen = async (port: number): Promise<void> => void (await once(server.listen(port, '127.0.0.1'), 'listening'))
  await listen(0)
  const { port } = server.address() as AddressInfo

  const receiver: Receiver = {
    url: `http://127.0.0.1:${port}/hooks/private-token`,
    requests: [],
    connections: 0,
    answer: () => 204,
    start: () => listen(port),
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
  return receiver
}
