import { v7 as uuid } from 'uuid'
import type { Collection, Context } from '@/lib/access/context'
import { manages } from '@/lib/access/permissions'
import { parse } from '@/lib/core/parse'
import { Refusal } from '@/lib/core/refusal'
import { quoted } from '@/lib/core/words'
import type { Entry, Reading } from '@/lib/import/entry'
import { mayImport } from '@/lib/import/may-import'
import { createCollectionIn } from '@/lib/workspaces/create-collection'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/workspaces/update-workspace'
import { keyOf } from './marks'
import { itemOf, stop, type Row } from './row'

interface Placed {
  /** With the collections and locales that the import will add. */
  ctx: Context
  rows: Row[]
  warnings: string[]
}

/**
 * Gives each entry its collection: the chosen one or, for an export of several, its own. An export brings the
 * collections and locales that the workspace lacks, if the actor may add them.
 */
export function placeEntries(given: Context, { entries, needs }: Reading, chosen: string | undefined): Placed {
  if (!needs && chosen === undefined) throw new Refusal('VALIDATION', 'collection: Choose where these pages go.')
  const only = needs && needs.collections.length > 1 ? undefined : chosen

  const mayAdd = manages(given)
  const locales = (mayAdd ? (needs?.locales ?? []) : []).filter((locale) => !given.workspace.locales.includes(locale))
  const collections = (mayAdd && !only ? (needs?.collections ?? []) : [])
    .filter(({ path }) => !given.collections.some((each) => each.path === path))
    .map((wanted): Collection => ({ id: uuid(), publishFrom: 'draft', requireSecondApprover: false, ...wanted }))
  const workspace = { ...given.workspace, locales: [...given.workspace.locales, ...locales] }
  parse(updateWorkspaceSchema, { locales: workspace.locales })
  const ctx = { ...given, workspace, collections: [...given.collections, ...collections] }

  const usable = new Map(ctx.collections.filter((each) => mayImport(ctx, each)).map((each) => [each.path, each]))
  return {
    ctx,
    rows: entries.map((entry) => rowOf(entry, only ?? entry.collection ?? '', usable)),
    warnings: [
      ...(chosen && !only ? ['This export holds several collections, so each page goes to its own.'] : []),
      ...collections.map(({ name }) => `The collection ${quoted(name)} is new here, and comes with its review rules.`),
      ...locales.map((locale) => `The locale ${locale} is new here, and comes with the export.`),
    ],
  }
}

function rowOf(entry: Entry, path: string, usable: Map<string, Collection>): Row {
  const row: Row = { entry, item: itemOf(entry, path) }
  if (entry.kind !== 'page' && entry.kind !== 'plan') return row
  const collection = usable.get(path)
  if (collection) row.work = { collection, key: keyOf(entry) }
  else stop(row, 'error', `There is no collection "${path}" that you may import into. Ask an admin to add it.`)
  return row
}

/** Adds what `placeEntries` counted on. */
export async function furnish(before: Context, { ctx }: Placed): Promise<Context> {
  const { locales } = ctx.workspace
  if (locales.length > before.workspace.locales.length) await updateWorkspace(before, { locales })
  for (const { id, ...collection } of ctx.collections.slice(before.collections.length)) {
    await before.db.transaction((tx) => createCollectionIn(tx, before, collection, id))
  }
  return ctx
}
