import { execFile } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const SCRIPT = fileURLToPath(new URL('./wrk.lua', import.meta.url))

export const TAKES_GZIP = { 'Accept-Encoding': 'gzip' }

interface Crowd {
  seconds: number
  connections?: number
  /** Each request is for the address with another number below this at its end. */
  pages?: number
  /** Each connection waits this long between requests. */
  pauseMs?: number
  /** The answer is meant to be a 404. */
  isMissing?: boolean
}

export interface Throughput {
  perSecond: number
  p99Ms: number
}

/** Each run goes on from the page after the last one's, so that it finds none of them kept. */
let turn = 0

/** Reads an address with wrk, which must be installed. It throws if any request fails. */
export async function readInCrowd(url: string, crowd: Crowd): Promise<Throughput> {
  const { seconds, connections = 32, pages = 0, pauseMs = 0, isMissing } = crowd
  const options = ['-t1', `-c${connections}`, `-d${seconds}s`, '--timeout', '60s', '-s', SCRIPT]
  const headers = Object.entries(TAKES_GZIP).flatMap((header) => ['-H', header.join(': ')])
  const args = [pages, pauseMs, turn].map(String)
  const { stdout } = await promisify(execFile)('wrk', [...options, ...headers, url, ...args])
  const { refused, lost, ...measured } = JSON.parse(stdout.slice(stdout.lastIndexOf('{'))) as Throughput &
    Record<'refused' | 'lost', number>
  if (lost > 0 || (refused > 0 && !isMissing)) throw new Error(`${url}: ${refused} refused, and ${lost} lost.`)
  if (pages > 0) turn += Math.ceil(measured.perSecond * (seconds + 1))
  return measured
}
