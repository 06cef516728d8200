import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { basename, dirname } from 'node:path'
import { buffer } from 'node:stream/consumers'

/** Serves a repository on loopback through git's own `http-backend`, to whoever has the token. */
export async function serveRepository(repository: string, token: string) {
  const server = createServer(async (request, response) => {
    const [, password] = atob(request.headers.authorization?.split(' ')[1] ?? '').split(':')
    if (password !== token) return response.writeHead(401, { 'www-authenticate': 'Basic' }).end('Wrong token')
    const { pathname, search } = new URL(request.url!, 'http://localhost')
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: dirname(repository),
      GIT_HTTP_EXPORT_ALL: '1',
      REMOTE_USER: 'presstime',
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
    }
    const backend = spawn('git', ['http-backend'], { env: env as unknown as NodeJS.ProcessEnv })
    request.pipe(backend.stdin)
    const output = await buffer(backend.stdout)
    const end = output.indexOf('\r\n\r\n')
    const headers = Object.fromEntries(
      output
        .toString('latin1', 0, end)
        .split('\r\n')
        .map((line) => line.split(': ')),
    )
    response.writeHead(parseInt(headers.Status ?? '200'), headers).end(output.subarray(end + 4))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${basename(repository)}`,
    async stop() {
      server.closeAllConnections()
      await once(server.close(), 'close')
    },
  }
}
