import { isDeepStrictEqual } from 'node:util'
import { v7 as uuid } from 'uuid'
import { createCollectionIn } from '@/lib/editing/collections/create-collection'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { updateWorkspace, updateWorkspaceSchema } from '@/lib/editing/workspaces/update-workspace'
import type { Collection, Context, Workspace } from '@/lib/identity/access/context'
import { mayManage } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { parseInput } from '@/lib/platform/parse'
import { zoneLabel } from '@/lib/platform/time/zones'
import { quoted } from '@/lib/platform/words'
import type { ExportedSettings } from '@/lib/transfer/import/entry'

/** From the loosest rule to the strictest. */
const STRICTNESS = [...REVIEW_STATUSES, null]

/**
 * The context as it will be once an admin's import has applied an export's settings, and the warnings about them.
 * Missing collections and locales are added. An existing setting changes only where nobody has written yet, and a
 * review rule is never loosened.
 */
export async function previewSettings(
  ctx: Context,
  exported: ExportedSettings,
): Promise<{ ctx: Context; warnings: string[] }> {
  const written = await ctx.db.client.$queryRaw<{ id: string }[]>`
    SELECT id FROM collections c WHERE workspace_id = ${ctx.workspace.id}::uuid AND EXISTS (
      SELECT FROM documents d WHERE collection_id = c.id
        AND NOT EXISTS (SELECT FROM samples WHERE workspace_id = c.workspace_id AND d.id = ANY(document_ids)))`
  const warnings: string[] = []
  const workspace = previewWorkspace(ctx, exported, written.length === 0, warnings)

  const collections = new Map(ctx.collections.map((each) => [each.path, each]))
  for (const { path, name, publishFrom = 'draft', requireSecondApprover = false } of exported.collections) {
    const here = collections.get(path)
    const wanted = { id: uuid(), path, name, publishFrom, requireSecondApprover }
    const after = here ? tightened(here, wanted) : wanted
    if (isDeepStrictEqual(here, after)) continue

    const named = quoted(after.name)
    if (mayManage(ctx) && !written.some(({ id }) => id === after.id)) {
      collections.set(path, after)
      warnings.push(
        `The collection ${named} ${here ? "takes the export's" : 'is new here, and comes with its'} review rules.`,
      )
    } else if (here) {
      warnings.push(
        `The export has stricter review rules for ${named}. Those here stay, until an admin changes them in Settings.`,
      )
    }
  }
  return { ctx: { ...ctx, workspace, collections: [...collections.values()] }, warnings }
}

function tightened(here: Collection, wanted: Collection): Collection {
  const isStricter = STRICTNESS.indexOf(wanted.publishFrom) > STRICTNESS.indexOf(here.publishFrom)
  const requireSecondApprover = here.requireSecondApprover || wanted.requireSecondApprover
  return { ...here, publishFrom: isStricter ? wanted.publishFrom : here.publishFrom, requireSecondApprover }
}

function previewWorkspace(ctx: Context, exported: ExportedSettings, isNew: boolean, warnings: string[]): Workspace {
  const here = ctx.workspace
  const { locales: theirs = [], timeZone: theirZone = here.timeZone } = exported.workspace
  const takesAll = isNew && mayManage(ctx)
  // English alone, and UTC, are what a workspace has when nobody chose.
  const own = takesAll && theirs.length > 0 && here.locales.join() === 'en' ? [] : here.locales
  const timeZone = takesAll && here.timeZone === 'UTC' ? theirZone : here.timeZone
  const locales = [...new Set([...(takesAll ? theirs : []), ...own, ...(mayManage(ctx) ? exported.locales : [])])]
  parseInput(updateWorkspaceSchema, { locales })

  for (const locale of locales.filter((each) => !here.locales.includes(each))) {
    warnings.push(`The locale ${locale} is new here, and comes with the export.`)
  }
  if (locales[0] !== here.locales[0]) warnings.push(`The default locale becomes ${locales[0]}, as in the export.`)
  if (theirs[0] && theirs[0] !== locales[0]) {
    warnings.push(
      `The export's default locale is ${theirs[0]}. Here it stays ${locales[0]}, until an admin changes it in Settings.`,
    )
  }
  if (timeZone !== here.timeZone) warnings.push(`The time zone becomes ${zoneLabel(timeZone)}, as in the export.`)
  return { ...here, locales, timeZone }
}

/** Makes the changes that `previewSettings` showed. */
export async function applySettings(before: Context, after: Context): Promise<void> {
  const { locales, timeZone } = after.workspace
  if (!isDeepStrictEqual(before.workspace, after.workspace)) await updateWorkspace(before, { locales, timeZone })
  for (const [index, collection] of after.collections.entries()) {
    const { id, path, name, ...rules } = collection
    const here = before.collections[index]
    if (!here) await before.db.transaction((tx) => createCollectionIn(tx, before, { path, name, ...rules }, id))
    else if (here !== collection) await updateCollection(before, { collection: path, ...rules })
  }
}
