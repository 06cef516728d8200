import { answerCall } from '@/lib/api/rest/answer-call'
import { respond } from '@/lib/api/rest/respond'

/** Imports, exports and bulk scheduling need this long on Vercel. */
export const maxDuration = 300

/** On Vercel, Next.js drops a query parameter that is named as the folder's segment, so no call may take `segments`. */
function handle(request: Request, { params }: { params: Promise<{ segments?: string[] }> }): Promise<Response> {
  return respond(async () => answerCall(request, (await params).segments ?? []))
}

// Every method is answered here, because Next.js's own 405 is not JSON.
export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE }
