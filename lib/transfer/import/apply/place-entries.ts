import type { Collection, Context } from '@/lib/identity/access/context'
import { Refusal } from '@/lib/platform/refusal'
import type { Entry, ReadResult } from '@/lib/transfer/import/entry'
import { mayImport } from '@/lib/transfer/import/may-import'
import { previewSettings } from './exported-settings'
import { recordKeyOf } from './import-records'
import { itemOf, stopRow, type Row } from './row'

interface Placed {
  /** The context with the settings that an export will bring. */
  ctx: Context
  rows: Row[]
  warnings: string[]
}

/** Gives each entry its collection: the chosen one or, for an export of several, its own. */
export async function placeEntries(
  given: Context,
  { entries, exportedSettings }: ReadResult,
  chosen: string | undefined,
): Promise<Placed> {
  if (!exportedSettings && chosen === undefined)
    throw new Refusal('VALIDATION', 'collection: Choose where these pages go.')
  const used = new Set(entries.flatMap(({ collection }) => collection ?? []))
  const only = used.size > 1 ? undefined : chosen

  const collections = exportedSettings?.collections.filter(({ path }) => !only || path === only) ?? []
  const { ctx, warnings } = exportedSettings
    ? await previewSettings(given, { ...exportedSettings, collections })
    : { ctx: given, warnings: [] }
  const usable = new Map(ctx.collections.filter((each) => mayImport(ctx, each)).map((each) => [each.path, each]))
  return {
    ctx,
    rows: entries.map((entry) => rowOf(entry, only ?? entry.collection ?? '', usable)),
    warnings: [
      ...(chosen && !only ? ['This export holds several collections, so each page goes to its own.'] : []),
      ...warnings,
    ],
  }
}

function rowOf(entry: Entry, path: string, usable: Map<string, Collection>): Row {
  const row: Row = { entry, item: itemOf(entry, path) }
  if (entry.kind !== 'page' && entry.kind !== 'textless') return row
  const collection = usable.get(path)
  if (collection) row.work = { collection, key: recordKeyOf(entry) }
  else stopRow(row, 'error', `There is no collection "${path}" that you may import into. Ask an admin to add it.`)
  return row
}
