import { enterDesk } from '@/app/desk'
import { readInput } from '@/lib/api/read-input'
import { respond } from '@/lib/api/respond'
import { parse } from '@/lib/core/parse'
import { exportSchedule, exportScheduleSchema } from '@/lib/export/export-schedule'

export const maxDuration = 300

export function GET(request: Request, { params }: { params: Promise<{ ws: string }> }): Promise<Response> {
  return respond(async () =>
    exportSchedule(await enterDesk((await params).ws), parse(exportScheduleSchema, await readInput(request, {}))),
  )
}
