import { enterDesk } from '@/app/desk'
import { readInput } from '@/lib/api/read-input'
import { respond } from '@/lib/api/respond'
import { exportAudit, exportAuditSchema } from '@/lib/audit/export-audit'
import { parse } from '@/lib/core/parse'

export const maxDuration = 300

export function GET(request: Request, { params }: { params: Promise<{ ws: string }> }): Promise<Response> {
  return respond(async () =>
    exportAudit(await enterDesk((await params).ws), parse(exportAuditSchema, await readInput(request, {}))),
  )
}
