import { buffer } from 'node:stream/consumers'
import type { HttpClient } from 'isomorphic-git'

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
