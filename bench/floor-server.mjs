import { createServer } from 'node:http'
import pg from 'pg'

// The least that a server can do and be as fresh as Presstime: bytes from memory, after a query that began once the
// request had come, and that all who are waiting share. It serves whichever answer it was last sent.

const client = new pg.Client(process.argv[2])
await client.connect()

/** @type {{ status: number, headers: import('node:http').OutgoingHttpHeaders, body: Uint8Array }} */
let answer
/** @type {import('node:http').ServerResponse[]} */
let waiting = []
let isQuerying = false

const server = createServer((_, response) => {
  waiting.push(response)
  if (!isQuerying) void answerAll()
}).listen(0, '127.0.0.1')

process.on('message', (next) => {
  answer = /** @type {typeof answer} */ (next)
  process.send?.(server.address())
})
process.on('disconnect', () => process.exit())
server.once('listening', () => process.send?.('ready'))

/** @returns {Promise<void>} */
async function answerAll() {
  isQuerying = true
  while (waiting.length > 0) {
    await new Promise(setImmediate)
    const responses = waiting
    waiting = []
    await client.query('SELECT 1')
    for (const response of responses) response.writeHead(answer.status, answer.headers).end(answer.body)
  }
  isQuerying = false
}
