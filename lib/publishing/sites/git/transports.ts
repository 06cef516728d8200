import { execFile } from 'node:child_process'
import { buffer } from 'node:stream/consumers'
import type { HttpClient } from 'isomorphic-git'
import { BuiltSiteError } from '@/lib/publishing/sites/driver'
import { plainEnvironment } from '@/lib/publishing/sites/run-command'

/** Reaches a remote with `fetch`. isomorphic-git's own client cannot be aborted, so a silent remote would stall a site for ever. */
export function httpTransport(signal: AbortSignal): HttpClient {
  return {
    async request({ url, method, headers, body }) {
      const response = await fetch(url, { method, headers, body: body && (await buffer(body)), signal })
      return {
        url: response.url,
        method,
        statusCode: response.status,
        statusMessage: response.statusText,
        headers: Object.fromEntries(response.headers),
        body: (response.body ?? undefined) as AsyncIterableIterator<Uint8Array> | undefined,
      }
    },
  }
}

/**
 * Answers git's HTTP protocol from a local repository, as a server would. So one client serves both kinds, and the
 * repository's own locks and hooks apply.
 */
export function localTransport(repository: string, signal: AbortSignal): HttpClient {
  return {
    async request({ url, method = 'GET', body }) {
      const service = url.endsWith('git-upload-pack') ? 'upload-pack' : 'receive-pack'
      const asksRefs = method === 'GET'
      const args = [service, '--stateless-rpc', ...(asksRefs ? ['--advertise-refs'] : []), '--', repository]
      const output = await git(args, body ? await buffer(body) : Buffer.alloc(0), signal)
      const title = `# service=git-${service}\n`
      const preamble = asksRefs ? `${(title.length + 4).toString(16).padStart(4, '0')}${title}0000` : ''
      const headers = { 'content-type': `application/x-git-${service}-${asksRefs ? 'advertisement' : 'result'}` }
      const answer = new Blob([preamble, output]).stream() as unknown as AsyncIterableIterator<Uint8Array>
      return { url, method, statusCode: 200, statusMessage: 'OK', headers, body: answer }
    },
  }
}

function git(args: string[], input: Buffer, signal: AbortSignal): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const options = { encoding: 'buffer', maxBuffer: Infinity, signal, env: plainEnvironment() } as const
    const child = execFile('git', args, options, (error, stdout, stderr) =>
      error ? reject(new BuiltSiteError(`git: ${stderr.toString().trim() || error.message}`)) : resolve(stdout),
    )
    // If git ends before it has read its input, its exit says why.
    child.stdin?.on('error', () => undefined).end(input)
  })
}

const END_OF_LIST = '0000'
const HEAD_LINE = `0032${'0'.repeat(40)} HEAD\n`

/**
 * Adds a HEAD to the refs that a remote lists for a fetch. A remote lists none while its default branch does not exist,
 * as when `main` was pushed to a new repository that expects `master`. isomorphic-git then gives up, though a fetch of
 * one branch never uses it.
 */
export function withHead(http: HttpClient): HttpClient {
  return {
    async request(request) {
      const response = await http.request(request)
      const listsRefs = request.url.endsWith('?service=git-upload-pack') && response.statusCode === 200
      if (!listsRefs || !response.body) return response
      const refs = (await buffer(response.body)).subarray(0, -END_OF_LIST.length)
      const body = new Blob([refs, HEAD_LINE, END_OF_LIST]).stream() as unknown as AsyncIterableIterator<Uint8Array>
      return { ...response, body }
    },
  }
}
