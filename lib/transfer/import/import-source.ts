import type { Context } from '@/lib/identity/access/context'
import { findCollection } from '@/lib/identity/access/find-collection'
import { databaseNow } from '@/lib/platform/db/clock'
import { Refusal } from '@/lib/platform/refusal'
import { applyReleases } from './apply/apply-releases'
import { applyRows } from './apply/apply-rows'
import { applySettings } from './apply/exported-settings'
import { matchDeliverables } from './apply/match-deliverables'
import { matchRows, requireFingerprint } from './apply/match-rows'
import { placeEntries } from './apply/place-entries'
import { isOpen } from './apply/row'
import type { ImportOptions } from './options'
import { readSource } from './read-source'
import { requireImporter } from './require-importer'
import { OUTCOMES, type ImportItem, type ImportResult, type Progress } from './result'
import type { Source } from './source'

/**
 * Previews or imports a file of any format. The whole file is read and matched before anything is written. Each batch
 * then stores import records, from which a second run carries on.
 */
export async function importSource(
  ctx: Context,
  source: Source,
  options: ImportOptions,
  onProgress: (progress: Progress) => void = () => {},
): Promise<ImportResult> {
  const { dryRun = true, timeZone = ctx.workspace.timeZone } = options
  requireImporter(ctx, options.collection === undefined ? undefined : findCollection(ctx, options.collection))

  const now = await databaseNow(ctx.db.client)
  const reading = await readSource(source, { ...options, timeZone, locales: ctx.workspace.locales, now })
  if (reading.entries.length === 0) {
    throw new Refusal('VALIDATION', ['This file holds no post, page or row.', ...reading.warnings].join(' '))
  }

  const placed = await placeEntries(ctx, reading, options.collection)
  await matchRows(placed.ctx, placed.rows, { now, backdate: options.backdate })
  const fingerprint = requireFingerprint(placed.rows, options.expectedFingerprint)

  const run = { ctx: placed.ctx, options: { ...options, dryRun }, fileName: source.name }
  await matchDeliverables(run, placed.rows.filter(isOpen), now)

  if (!dryRun) await applySettings(ctx, placed.ctx)
  const imported = await applyRows(run, placed.rows, onProgress)

  const { format, table, exportedReleases } = reading
  const released = exportedReleases && (await applyReleases(run, exportedReleases, imported, placed.rows.length + 1))
  const items = [...placed.rows.map(({ item }) => item), ...(released?.items ?? [])]
  const warnings = [...placed.warnings, ...reading.warnings, ...(released?.warnings ?? [])]
  return { dryRun, format, timeZone, counts: countOutcomes(items), warnings, fingerprint, table, items }
}

function countOutcomes(items: ImportItem[]): ImportResult['counts'] {
  const counts = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as ImportResult['counts']
  for (const { outcome } of items) counts[outcome] += 1
  return counts
}
