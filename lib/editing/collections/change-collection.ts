import { z } from 'zod'
import { whyUnpublishable } from '@/lib/content/documents/status'
import { abilityFor, VERBS } from '@/lib/identity/access/abilities'
import { collectionJson, collectionSchema, type Collection, type Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may, requireAbility } from '@/lib/identity/access/permissions'
import { REVIEW_STATUSES } from '@/lib/identity/access/review-statuses'
import { recordEvent } from '@/lib/identity/audit/record'
import { fragment, queryOne, sql, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, nameSchema } from '@/lib/platform/schemas'
import { askForApproval, cancelSchedulesWhere, suspendSchedules } from '@/lib/publishing/schedules/stop-schedules'

const collectionPathSchema = z.strictObject({
  collection: idSchema.describe(
    "The collection's path, which never changes: abilities and public addresses are made of it",
  ),
})

/** A collection by its path, for a manager of the workspace, who needs no ability in the collection itself. */
function managedCollection(ctx: Context, path: string): Collection {
  requireAbility(ctx, 'workspace.manage')
  return ctx.collections.find((each) => each.path === path) ?? refuseUnknown(path)
}

/** Reads a managed collection afresh and locks it until the transaction ends. Documents can still be added meanwhile. */
async function lockCollection(tx: Queryable, ctx: Context, path: string): Promise<Collection> {
  const { id } = managedCollection(ctx, path)
  const [found] = await tx.$queryRaw<{ collection: Collection }[]>`
    SELECT ${collectionJson('c')} AS collection FROM collections c WHERE id = ${id}::uuid FOR NO KEY UPDATE`
  return found?.collection ?? refuseUnknown(path)
}

function refuseUnknown(path: string): never {
  throw new Refusal('NOT_FOUND', `There is no collection "${path}". Check its path.`)
}

const updateCollectionSchema = collectionPathSchema.extend({
  name: nameSchema.optional(),
  publishFrom: z.enum(REVIEW_STATUSES).nullish(),
  requireSecondApprover: z.boolean().optional(),
})

export const updateCollection = operation({
  input: updateCollectionSchema,
  output: collectionSchema,
  http: {
    method: 'PATCH',
    path: '/collections/{collection}',
    summary: 'Rename a collection or change what it may publish',
    description: 'Schedules that no longer qualify are suspended.',
  },
  desk: 'action',
  changesWorkspace: true,
  async run(ctx, { collection: path, ...changes }): Promise<Collection> {
    return ctx.db.transaction(async (tx) => {
      const before = await lockCollection(tx, ctx, path)
      const after = await tx.collection.update({ where: { id: before.id }, data: changes, omit: { workspaceId: true } })
      await stopSchedules(tx, ctx, before, after)

      const previous = {
        ...(before.name !== after.name && { previousName: before.name }),
        ...(before.publishFrom !== after.publishFrom && { previousPublishFrom: before.publishFrom }),
        ...(before.requireSecondApprover !== after.requireSecondApprover && {
          previousRequireSecondApprover: before.requireSecondApprover,
        }),
      }
      if (Object.keys(previous).length > 0) {
        await recordEvent(tx, ctx, { action: 'collection.updated', details: { ...after, ...previous } })
      }
      return after
    })
  },
})

async function stopSchedules(tx: Queryable, ctx: Context, before: Collection, after: Collection): Promise<void> {
  const corrections = fragment(
    (s) => sql`${s}.collection_id = ${after.id}::uuid AND ${s}.kind = 'correct'
      AND ${s}.version_id IS NOT NULL AND ${after.publishFrom === null}`,
  )
  // An undo waits whole, so its pages in other collections wait too.
  const requests = fragment(
    (s) => sql`(${unapproved(s, before, after)} OR ${s}.state = 'armed' AND ${s}.deployment_id = ANY(ARRAY(
      SELECT DISTINCT deployment_id FROM schedules undo WHERE ${unapproved('undo', before, after)} AND reverts_id IS NOT NULL)))`,
  )

  // One statement locks all the documents, so that the locks are taken in the order in which a cohort takes them.
  await tx.$executeRaw`
    SELECT FROM documents WHERE id IN (
      SELECT document_id FROM schedules s
      WHERE workspace_id = ${ctx.workspace.id}::uuid AND (${disqualified('s', after)} OR ${corrections('s')} OR ${requests('s')}))
    ORDER BY id FOR NO KEY UPDATE`
  const suspended = await tx.$queryRaw<{ id: string }[]>`
    SELECT document_id AS id FROM schedules s WHERE ${disqualified('s', after)}`
  const ids = suspended.map(({ id }) => id)
  await suspendSchedules(tx, ctx, ids, 'rules_tightened')
  await cancelSchedulesWhere(tx, ctx, corrections, 'rules_tightened')
  await askForApproval(tx, ctx, requests)
}

/** Counts the schedules that `updateCollection` would stop. The counts are null for an actor who may not see them. */
export const previewCollectionUpdate = operation({
  input: updateCollectionSchema,
  output: z.object({
    suspends: z.int().nullable().describe('Null if the caller may not see its schedules'),
    needsApproval: z.int().nullable().describe('How many more would wait for a second person'),
  }),
  http: {
    method: 'POST',
    path: '/collections/{collection}/preview',
    summary: 'Count the schedules that a change of rule would suspend',
    description: 'It takes what updateCollection takes, and changes nothing.',
  },
  desk: 'query',
  async run(ctx, input): Promise<Record<'suspends' | 'needsApproval', number | null>> {
    const before = managedCollection(ctx, input.collection)
    if (!may(ctx, 'publish', before)) return { suspends: null, needsApproval: null }
    const { publishFrom = before.publishFrom, requireSecondApprover = before.requireSecondApprover } = input
    const after = { ...before, publishFrom, requireSecondApprover }
    return queryOne(
      ctx.db.client,
      sql`
        SELECT (SELECT count(*)::int FROM schedules s WHERE ${disqualified('s', after)}) AS suspends,
          (SELECT count(*)::int FROM schedules s WHERE ${unapproved('s', before, after)} AND NOT (${disqualified('s', after)})) AS "needsApproval"`,
    )
  },
})

/** Whether a publication's version falls short of the collection's rules. */
const disqualified = fragment((s, collection: Collection) => {
  const refused = REVIEW_STATUSES.filter((status) => whyUnpublishable(status, collection))
  return sql`${s}.collection_id = ${collection.id}::uuid AND ${s}.kind = 'publish' AND ${s}.state <> 'needs_reconfirm'
    AND EXISTS (SELECT FROM versions WHERE id = ${s}.version_id AND status::text = ANY(${refused}))`
})

/** Whether a schedule was armed before the collection came to want a second approver. */
const unapproved = fragment((s, before: Collection, after: Collection) => {
  const isNewRule = after.requireSecondApprover && !before.requireSecondApprover
  return sql`${s}.collection_id = ${after.id}::uuid AND ${s}.state = 'armed' AND ${isNewRule}`
})

/** Deletes a collection that holds no documents. Its audit rows stay. */
export const deleteCollection = operation({
  input: collectionPathSchema,
  output: collectionSchema,
  http: {
    method: 'DELETE',
    path: '/collections/{collection}',
    summary: 'Delete an empty collection',
    description: 'It answers CONFLICT unless the collection is empty.',
  },
  desk: 'action',
  changesWorkspace: true,
  async run(ctx, input): Promise<Collection> {
    return ctx.db.transaction(async (tx) => {
      const collection = await lockCollection(tx, ctx, input.collection)
      await requireEmpty(tx, collection)
      await handOverImages(tx, collection)
      await withdrawAbilities(tx, ctx, collection)
      await tx.collection.delete({ where: { id: collection.id } })
      await recordEvent(tx, ctx, { action: 'collection.deleted', details: { ...collection } })
      return collection
    })
  },
})

async function requireEmpty(tx: Queryable, { id, name }: Collection): Promise<void> {
  // The stronger lock waits for a document that is being added, so that it is found.
  await tx.$executeRaw`SELECT FROM collections WHERE id = ${id}::uuid FOR UPDATE`
  const any = { where: { collectionId: id }, select: { id: true } }
  if (await tx.document.findFirst(any)) {
    throw new Refusal('CONFLICT', `${name} still holds documents, perhaps archived ones. Delete them first.`)
  }
  // A deliverable is hidden by its collection, so deleting the collection would show it to everyone.
  if (await tx.deliverable.findFirst(any)) {
    throw new Refusal('CONFLICT', `The calendar still has plans in ${name}. Delete them first.`)
  }
}

/** Moves the images that documents elsewhere use to those documents' collections. The rest are deleted with this one. */
async function handOverImages(tx: Queryable, { id }: Collection): Promise<void> {
  await tx.$executeRaw`
    UPDATE images SET collection_id = d.collection_id
    FROM image_uses u JOIN versions v ON v.id = u.version_id JOIN documents d ON d.id = v.document_id
    WHERE images.collection_id = ${id}::uuid AND u.image_id = images.id`
}

/**
 * Removes a collection's abilities from roles and tokens, which would otherwise apply to a later one with the same
 * path.
 */
async function withdrawAbilities(tx: Queryable, { workspace }: Context, { path }: Collection): Promise<void> {
  const named = sql`${VERBS.map((verb) => abilityFor(path, verb))}::text[]`
  for (const table of [sql`roles`, sql`api_tokens`]) {
    await tx.$executeRaw`
      UPDATE ${table} SET abilities = ARRAY(SELECT held FROM unnest(abilities) held WHERE held <> ALL(${named}))
      WHERE workspace_id = ${workspace.id}::uuid AND abilities && ${named}`
  }
}
