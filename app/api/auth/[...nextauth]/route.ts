import type { NextRequest } from 'next/server'
import { handlers } from '@/app/auth'
import { respond } from '@/lib/api/rest/respond'
import { Refusal } from '@/lib/platform/refusal'

/** next-auth answers a malformed return address, in the query or in its cookie, as a fault of the server. */
function handle(request: NextRequest): Promise<Response> {
  return respond(async () => {
    const response = await handlers[request.method === 'POST' ? 'POST' : 'GET'](request)
    const gaveAddress =
      request.nextUrl.searchParams.has('callbackUrl') || request.headers.get('cookie')?.includes('authjs.callback-url')
    if (response.status !== 500 || !gaveAddress) return response
    throw new Refusal('VALIDATION', 'callbackUrl: Give a path on this site, or leave it out.')
  })
}

export { handle as GET, handle as POST }
