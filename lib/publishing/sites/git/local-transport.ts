import { execFile } from 'node:child_process'
import { buffer } from 'node:stream/consumers'
import type { HttpClient } from 'isomorphic-git'
import { SiteError } from '@/lib/publishing/sites/driver'
import { plainEnvironment } from '@/lib/publishing/sites/run-command'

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
      error ? reject(new SiteError(`git: ${stderr.toString().trim() || error.message}`)) : resolve(stdout),
    )
    // If git ends before it has read this, its exit says why.
    child.stdin?.on('error', () => undefined).end(input)
  })
}
