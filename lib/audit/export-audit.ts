import { stringify } from 'csv-stringify/sync'
import type { z } from 'zod'
import type { Context } from '@/lib/access/context'
import { requireAbility } from '@/lib/access/permissions'
import { streamOf } from '@/lib/core/stream-of'
import { clockReading } from '@/lib/time/wall-time'
import { timeZoneSchema } from '@/lib/time/zones'
import { keepText } from './keep-text'
import { auditFilterSchema, readAudit, type AuditFilter, type AuditView } from './list-audit'
import { plainText } from './sentence-parts'
import { sentenceOf } from './sentences'

/** Making this many lines keeps the process from other requests for a few tens of milliseconds. */
export const BATCH_ROWS = 500

const CSV = { record_delimiter: 'windows', quoted_string: true } as const

export const exportAuditSchema = auditFilterSchema.extend({
  timeZone: timeZoneSchema.optional().describe("Of the local times. Default: the workspace's"),
})

/** Every row that fits the filter as a CSV download, newest first. It holds one batch at a time, and no transaction. */
export function exportAudit(ctx: Context, { timeZone, ...filter }: z.output<typeof exportAuditSchema>): Response {
  // Checked before the first byte, after which a refusal could only break the download off.
  requireAbility(ctx, 'audit.read')
  return new Response(streamOf(csvOf(ctx, filter, timeZone ?? ctx.workspace.timeZone)), {
    headers: {
      'Content-Type': 'text/csv; charset=utf-8',
      'Content-Disposition': `attachment; filename="audit-${ctx.workspace.slug}.csv"`,
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
    },
  })
}

async function* csvOf(ctx: Context, filter: AuditFilter, zone: string): AsyncGenerator<string> {
  const head = ['Instant', `Time (${zone})`, 'Person', 'Kind', 'Action', 'Sentence', 'Note', 'Document']
  // Without the byte order mark, Excel reads UTF-8 in the system's code page.
  yield stringify([[...head, 'Document id', 'Person id', 'Details']], { ...CSV, bom: true })
  let cursor: string | undefined
  do {
    const { items, nextCursor } = await readAudit(ctx, { ...filter, limit: BATCH_ROWS, cursor })
    const lines = items.map((row) => cellsOf(row, zone))
    yield stringify(lines, CSV)
    cursor = nextCursor ?? undefined
  } while (cursor)
}

function cellsOf(row: AuditView, zone: string): string[] {
  const { at, actor, action, documentTitle, documentId, details } = row
  const { parts, note } = sentenceOf(row, zone)
  const localTime = clockReading(at, zone).toISOString().slice(0, 19).replace('T', ' ')
  const words = [actor.name, actor.type, action, plainText(parts), plainText(note).trim(), documentTitle ?? '']
  return [at, localTime, ...words.map(keepText), documentId ?? '', actor.id, JSON.stringify(details)]
}
