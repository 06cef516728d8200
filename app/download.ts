import { runDeskOperation } from '@/lib/api/desk'
import { readQuery } from '@/lib/api/rest/read-input'
import { forMethodOf, respond } from '@/lib/api/rest/respond'
import type { Operation } from '@/lib/identity/access/operation'
import { enterDesk } from './desk'

type Handler = (request: Request, route: { params: Promise<{ ws: string }> }) => Promise<Response>

/** Makes a route of an export, for a link on the desk. The API's own route needs a token, which a link cannot send. */
export function downloadRoute(operation: Operation): Handler {
  return (request, { params }) =>
    respond(async () => {
      const ctx = await enterDesk((await params).ws)
      return forMethodOf(
        request,
        (await runDeskOperation(ctx, operation, readQuery(request), request.signal)) as Response,
      )
    })
}
