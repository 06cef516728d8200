import type { Endpoint } from '@/lib/api/rest/endpoints'
import type { Call } from '@/test/api'
import type { Input } from './example'

/** Splits an operation's input as its route takes it: the ids for the path, and the rest as the query or the body. */
export function asCall({ method, path }: Endpoint, ws: string, input: Input): Pick<Call, 'params' | 'query' | 'body'> {
  const inPath = Object.entries({ ws, ...input }).filter(([name]) => path.includes(`{${name}}`))
  const rest = Object.entries(input).filter(([name]) => !path.includes(`{${name}}`))
  const params = Object.fromEntries(inPath) as Call['params']
  if (method === 'GET') return { params, query: Object.fromEntries(rest.map(([name, value]) => [name, String(value)])) }
  return { params, body: rest.length > 0 ? Object.fromEntries(rest) : undefined }
}
