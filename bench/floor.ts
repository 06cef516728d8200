import { fork } from 'node:child_process'
import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { bytesOf } from '@/lib/platform/streams'
import { TAKES_GZIP } from './wrk'

const ADDED_BY_NODE = ['date', 'connection', 'keep-alive']

/** Copies the answer at an address to the floor's server, and gives where that serves it, and its size. */
export type CopyToFloor = (url: string) => Promise<{ url: string; bytes: number }>

export async function withFloor(databaseUrl: string, work: (copy: CopyToFloor) => Promise<void>): Promise<void> {
  const options = { serialization: 'advanced' as const, execArgv: [] }
  const server = fork(new URL('./floor-server.mjs', import.meta.url), [databaseUrl], options)
  try {
    await once(server, 'message')
    await work(async (url) => {
      const [response] = (await once(get(url, { headers: TAKES_GZIP }), 'response')) as [IncomingMessage]
      const headers = Object.fromEntries(
        Object.entries(response.headers).filter(([name]) => !ADDED_BY_NODE.includes(name)),
      )
      const body = await bytesOf(response)
      server.send({ status: response.statusCode, headers, body })
      const [{ port }] = (await once(server, 'message')) as [AddressInfo]
      return { url: `http://127.0.0.1:${port}/`, bytes: body.length }
    })
  } finally {
    server.disconnect()
  }
}
