import type { NextRequest } from 'next/server'
import { enterDesk } from '@/app/desk'
import { reportedZone } from '@/app/preferences'
import { findDeskOperation, runDeskOperation } from '@/lib/api/desk'
import { respond } from '@/lib/api/rest/respond'
import { rememberZone } from '@/lib/events/notices/remember-zone'
import { Refusal, rethrowForScreen } from '@/lib/platform/refusal'

export function GET(
  request: NextRequest,
  { params }: { params: Promise<{ ws: string; query: string }> },
): Promise<Response> {
  return respond(async () => {
    const { ws, query } = await params
    const ctx = await enterDesk(ws)
    const operation = findDeskOperation('query', query)
    // Every open screen polls `deskStatus`, so a change of time zone is noticed here without a reload.
    if (query === 'deskStatus') await rememberZone(ctx, await reportedZone())
    return runDeskOperation(ctx, operation, readJson(request.nextUrl.searchParams.get('input') ?? '{}')).catch(
      rethrowForScreen,
    )
  })
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new Refusal('VALIDATION', 'input: Give a JSON object.')
  }
}
