import { respond } from '@/lib/api/rest/respond'

/** Any origin may read: these routes take no credentials and show only what is public. */
const CORS = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': 'ETag' }

export const JSON_TYPE = { 'Content-Type': 'application/json' }

export async function respondWithCors(work: () => Promise<Response>): Promise<Response> {
  const response = await respond(work)
  for (const [name, value] of Object.entries(CORS)) response.headers.set(name, value)
  return response
}

export function preflight(): Response {
  // The wildcard does not cover Authorization, which some clients send with every call.
  const allowed = { 'Access-Control-Allow-Headers': '*, Authorization', 'Access-Control-Max-Age': '86400' }
  return new Response(null, { status: 204, headers: { ...CORS, ...allowed } })
}
