import type { Context } from '@/lib/identity/access/context'
import { CSV, operation } from '@/lib/identity/access/operation'
import { requireAbility } from '@/lib/identity/access/permissions'
import { downloadCsv, escapeForSpreadsheet } from '@/lib/platform/csv'
import { eachPage } from '@/lib/platform/paging'
import { clockReading } from '@/lib/platform/time/wall-time'
import { timeZoneSchema } from '@/lib/platform/time/zones'
import { auditFilterSchema, type AuditFilter } from './find-events'
import { readAudit, type AuditView } from './list-audit'
import { plainText } from './sentence-parts'
import { auditSentence } from './sentences'

/** Rows per batch. Formatting one batch blocks other requests for a few tens of milliseconds. */
export const BATCH_ROWS = 500

/** Every row that fits the filter as a CSV download, newest first. It holds one batch at a time, and no transaction. */
export const exportAudit = operation({
  input: auditFilterSchema.extend({
    timeZone: timeZoneSchema.optional().describe("Of the local times. Default: the workspace's"),
  }),
  output: CSV,
  heavy: 'table',
  http: { method: 'GET', path: '/audit/export', summary: 'Download audit rows as CSV, newest first' },
  run(ctx, { timeZone, ...filter }): Response {
    // Checked before the first byte, after which a refusal could only break the download off.
    requireAbility(ctx, 'audit.read')
    const zone = timeZone ?? ctx.workspace.timeZone
    const head = ['Instant', `Time (${zone})`, 'Person', 'Kind', 'Action', 'Sentence', 'Note', 'Document']
    const name = `audit-${ctx.workspace.slug}.csv`
    return downloadCsv(name, [...head, 'Document id', 'Person id', 'Details'], linesOf(ctx, filter, zone))
  },
})

async function* linesOf(ctx: Context, filter: AuditFilter, zone: string): AsyncGenerator<string[][]> {
  const pages = eachPage((cursor) => readAudit(ctx, { ...filter, limit: BATCH_ROWS, cursor }))
  for await (const rows of pages) yield rows.map((row) => cellsOf(row, zone))
}

function cellsOf(row: AuditView, zone: string): string[] {
  const { at, actor, action, documentTitle, documentId, details } = row
  const { parts, note } = auditSentence(row, zone)
  const localTime = clockReading(at, zone).toISOString().slice(0, 19).replace('T', ' ')
  const words = [actor.name, actor.type, action, plainText(parts), plainText(note).trim(), documentTitle ?? '']
  return [at, localTime, ...words.map(escapeForSpreadsheet), documentId ?? '', actor.id, JSON.stringify(details)]
}
