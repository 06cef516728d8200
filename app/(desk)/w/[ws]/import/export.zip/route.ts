import { enterDesk } from '@/app/desk'
import { readInput } from '@/lib/api/read-input'
import { respond } from '@/lib/api/respond'
import { parse } from '@/lib/core/parse'
import { exportContent, exportContentSchema } from '@/lib/export/export-content'

export const maxDuration = 300

export function GET(request: Request, { params }: { params: Promise<{ ws: string }> }): Promise<Response> {
  return respond(async () =>
    exportContent(await enterDesk((await params).ws), parse(exportContentSchema, await readInput(request, {}))),
  )
}
