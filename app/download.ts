import type { z } from 'zod'
import { readInput } from '@/lib/api/rest/read-input'
import { respond } from '@/lib/api/rest/respond'
import type { Context } from '@/lib/identity/access/context'
import { parse } from '@/lib/platform/parse'
import { enterDesk } from './desk'

type Handler = (request: Request, route: { params: Promise<{ ws: string }> }) => Promise<Response>

/** Makes a route of an export, for a link on the desk. The API's own route needs a token, which a link cannot send. */
export function download<Schema extends z.ZodType>(
  schema: Schema,
  operation: (ctx: Context, input: z.output<Schema>) => Response | Promise<Response>,
): Handler {
  return (request, { params }) =>
    respond(async () => operation(await enterDesk((await params).ws), parse(schema, await readInput(request, {}))))
}
