import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'

/** A proxy to a database that can cut its connections, or stop forwarding without closing any, as a paused server does. */
export async function startRelay(databaseUrl: string) {
  const url = new URL(databaseUrl)
  const path = `${url.searchParams.get('host')}/.s.PGSQL.5432`
  const sockets = new Set<Socket>()
  let isFrozen = false

  function carry(from: Socket, to: Socket) {
    sockets.add(from)
    from.on('data', (bytes) => to.write(bytes)).on('error', () => {})
    from.on('close', () => (sockets.delete(from), to.destroy()))
    if (isFrozen) from.pause()
  }
  const server = createServer((near) => {
    const far = connect(path)
    carry(near, far)
    carry(far, near)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  url.search = ''
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`

  return {
    url: url.href,
    freeze() {
      isFrozen = true
      for (const socket of sockets) socket.pause()
    },
    thaw() {
      isFrozen = false
      for (const socket of sockets) socket.resume()
    },
    cut() {
      for (const socket of sockets) socket.destroy()
    },
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
