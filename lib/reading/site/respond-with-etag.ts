import { createHash } from 'node:crypto'
import { streamOf } from '@/lib/platform/streams'

/** A body that is produced only if it is sent, and some text that differs whenever it does. */
interface LazyBody {
  chunks: AsyncIterator<string>
  fingerprint: string
}

/**
 * An answer that a cache may keep but must check before each use, so that none stands between a commit and a reader.
 * There is no Last-Modified, which could not express a takedown or two changes in one second.
 */
export function respondWithEtag(request: Request, body: string | LazyBody, headers: Record<string, string>): Response {
  const digest = createHash('sha256').update(typeof body === 'string' ? body : body.fingerprint)
  const tag = `"${digest.digest('base64url').slice(0, 27)}"`
  // The tag is weak, because the server or a proxy may compress the body.
  const all = { ...headers, ETag: `W/${tag}`, 'Cache-Control': 'no-cache', 'X-Content-Type-Options': 'nosniff' }
  const held = request.headers.get('If-None-Match') ?? ''
  if (held === '*' || held.includes(tag)) return new Response(null, { status: 304, headers: all })
  return new Response(typeof body === 'string' ? body : streamOf(body.chunks), { headers: all })
}
