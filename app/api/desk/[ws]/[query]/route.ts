import type { NextRequest } from 'next/server'
import { enterDesk } from '@/app/desk'
import { reportedZone } from '@/app/preferences'
import { isQueryName, runQuery } from '@/lib/api/desk-queries'
import { respond } from '@/lib/api/rest/respond'
import { rememberZone } from '@/lib/events/notices/remember-zone'
import { inPlainWords, Refusal } from '@/lib/platform/refusal'

export function GET(
  request: NextRequest,
  { params }: { params: Promise<{ ws: string; query: string }> },
): Promise<Response> {
  return respond(async () => {
    const { ws, query } = await params
    const ctx = await enterDesk(ws)
    if (!isQueryName(query)) throw new Refusal('NOT_FOUND', 'This page asks for something unknown. Reload it.')
    // Every open screen keeps asking for this one, so a laptop that has travelled is noticed without a reload.
    if (query === 'status') await rememberZone(ctx, await reportedZone())
    return runQuery(ctx, query, readJson(request.nextUrl.searchParams.get('input') ?? '{}')).catch(inPlainWords)
  })
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new Refusal('VALIDATION', 'input: Give a JSON object.')
  }
}
