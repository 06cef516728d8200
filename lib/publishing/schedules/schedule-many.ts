import { createHash } from 'node:crypto'
import { z } from 'zod'
import { findDocuments, lockDocuments, type DocumentState } from '@/lib/content/documents/document-state'
import { RELEASE_STATES } from '@/lib/content/documents/pending'
import { isArmed } from '@/lib/content/documents/schedule-progress'
import { whyBelowTrust } from '@/lib/content/documents/status'
import { omissionSchema } from '@/lib/content/markdown/omissions'
import { readOmissions } from '@/lib/content/markdown/read-omissions'
import type { Context } from '@/lib/identity/access/context'
import { operation } from '@/lib/identity/access/operation'
import { may } from '@/lib/identity/access/permissions'
import { batches, PAGES_PER_STATEMENT } from '@/lib/platform/batches'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { databaseNow } from '@/lib/platform/db/clock'
import { queryOne, sql, uuids, type Queryable } from '@/lib/platform/db/sql'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, isoSchema, nameSchema } from '@/lib/platform/schemas'
import { resolveTime, timeFields } from '@/lib/platform/time/time-input'
import { plural, quoted } from '@/lib/platform/words'
import { releaseHolding, scheduleAsRelease } from '@/lib/publishing/releases/schedule-as-release'
import { armAt } from './arm'
import { selectedIds, selectionSchema } from './bulk-selection'
import { isWorkspacePaused } from './get-pause'
import { ERASES_CORRECTION, whyNotPublishable, whyOutOfOrder } from './obstacles'
import { redateSchema } from './redate'
import { isVisibleChange } from './schedule-sql'
import { requireSchedulingOn } from './scheduling-off'
import { currentVersion, type Target } from './targets'
import { waitsFor } from './waits-for'

export const scheduleManySchema = z.strictObject({
  ...selectionSchema.shape,
  ...timeFields,
  redate: redateSchema,
  release: nameSchema
    .optional()
    .describe(
      'A name, which makes the pages one release. If a page with changes is skipped, the whole call is then refused',
    ),
  dryRun: z.boolean().optional().describe('Only previews, unless it is given as false'),
  expectedVersions: z
    .record(idSchema, idSchema.nullable())
    .optional()
    .describe(
      'The previewed version of each document, by its id. Name only those that would be scheduled: naming one that has a schedule arms that again',
    ),
  expectedFingerprint: idSchema
    .optional()
    .describe("The preview's fingerprint. If any version differs from the preview's, nothing is scheduled"),
})

type Input = z.output<typeof scheduleManySchema> & {
  /** With `expectedVersions`, skips even a page that is chosen by its id, unless its version is named. */
  pinnedOnly?: boolean
  /** With `release`: a person has been shown the pages that are skipped, and wants the release without them. */
  leavesSkipped?: boolean
}

const bulkItemSchema = z
  .object({
    documentId: z.string(),
    versionId: z
      .string()
      .nullable()
      .describe('The current version. Null, like title and path, for a document that the caller cannot see'),
    title: z.string().nullable(),
    path: z.string().nullable(),
    outcome: z.enum(['scheduled', 'skipped']),
    reason: z.string().optional(),
    needsApproval: z.literal(true).optional(),
    returns: z
      .literal(true)
      .optional()
      .describe('It is off the site, and keeps its earlier date unless redate is given'),
    omissions: z.array(omissionSchema).optional().describe('What readers will not get of a page that is scheduled'),
  })
  .meta({ id: 'BulkItem' })

export type BulkItem = z.output<typeof bulkItemSchema>

export const bulkResultSchema = z
  .object({
    dryRun: z.boolean(),
    publishAt: isoSchema,
    releaseId: z
      .string()
      .nullable()
      .describe('The release that was made, or that an earlier call made of the same pages'),
    releaseState: z.enum(RELEASE_STATES).nullable().describe('The state of that release'),
    refusal: z
      .string()
      .nullable()
      .describe('In a preview with release: why the call would be refused, and so schedule none of its pages'),
    scheduled: z.int(),
    skipped: z.int(),
    needsApproval: z.int().describe('How many of the scheduled pages go out only once a second person approves'),
    returning: z.int().describe('How many of them keep an earlier date, unless redate is given'),
    warnings: z.array(z.string()),
    fingerprint: z.string().describe('Stands for the versions that are scheduled, and any schedules that they replace'),
    items: z.array(bulkItemSchema),
  })
  .meta({ id: 'BulkResult' })

export type BulkResult = z.output<typeof bulkResultSchema>

const PAUSE_WARNING = 'Publishing is paused, so none of these will go out unless someone resumes before their time.'

/** Schedules every selected page that may go out into one slot, and says why it skipped each of the others. */
export const scheduleMany = operation({
  input: scheduleManySchema,
  output: bulkResultSchema,
  http: {
    method: 'POST',
    path: '/schedules/bulk',
    summary: 'Preview or schedule many pages in one slot',
    admitsCi: true,
  },
  async run(ctx, input: Input): Promise<BulkResult> {
    requireSchedulingOn(ctx)
    const { dryRun = true } = input
    const ids = await selectedIds(ctx, input)
    const reasonToSkip = skipRule(ctx, input)
    const target = (document: DocumentState): Target => ({
      ...currentVersion(document),
      redate: !document.live && input.redate,
    })

    async function decide(db: Queryable): Promise<BulkResult> {
      const time = resolveTime(input, { now: await databaseNow(db), defaultZone: ctx.workspace.timeZone })
      const decided = new Map<string, BulkItem>()
      const replaced: string[] = []
      const chosen: DocumentState[] = []
      const leftOut: DocumentState[] = []
      for (const batch of batches(ids.toSorted(), PAGES_PER_STATEMENT)) {
        const documents = await (dryRun ? findDocuments : lockDocuments)(db, ctx, batch)
        for (const document of documents) {
          decided.set(
            document.id,
            itemFor(ctx, document, reasonToSkip(document) ?? whyOutOfOrder(document, 'publish', time)),
          )
        }
        const taken = documents.filter(({ id }) => decided.get(id)?.outcome === 'scheduled')
        replaced.push(
          ...taken.flatMap(({ id, pending: { publish } }) => (publish ? [id + publish.at + publish.state] : [])),
        )
        if (input.release) {
          chosen.push(...taken)
          leftOut.push(...documents.filter(({ id }) => decided.get(id)?.outcome === 'skipped'))
        } else if (!dryRun) await armAt(db, ctx, taken, { kind: 'publish', time, target })
      }

      const items = ids.map((id) => decided.get(id) ?? unknownItem(ctx, id))
      const scheduled = items.filter(({ outcome }) => outcome === 'scheduled').map(({ documentId }) => documentId)
      const asked = items.filter((item) => item.needsApproval).length
      // A release is approved whole.
      const needsApproval = input.release && asked > 0 ? scheduled.length : asked
      const returning = items.filter((item) => item.returns).length
      const counts = { scheduled: scheduled.length, skipped: items.length - scheduled.length, needsApproval, returning }
      const fingerprint = requireFingerprint(items, replaced, input.expectedFingerprint)
      const { release: name, leavesSkipped } = input
      const bulk = { time, chosen, target, leftOut, items, dryRun, leavesSkipped }
      const { release, refusal = null, warning } = name ? await scheduleAsRelease(db, ctx, { name, ...bulk }) : {}
      const made = { releaseId: release?.id ?? null, releaseState: release?.state ?? null, refusal }
      const warnings = [
        ...(warning ? [warning] : []),
        ...((await isWorkspacePaused(db, ctx)) ? [PAUSE_WARNING] : []),
        ...approvalWarnings(needsApproval),
        ...(input.release ? [] : await cohortWarnings(db, ctx, time.at, scheduled)),
      ]
      return { dryRun, publishAt: time.at.toISOString(), ...made, ...counts, warnings, fingerprint, items }
    }

    return nameOmissions(ctx, await (dryRun ? decide(ctx.db.client) : ctx.db.transaction(decide)))
  },
})

function skipRule(ctx: Context, input: Input): (document: DocumentState) => string | null {
  const sourceIds = input.sourceIds && new Set<string | null>(input.sourceIds)
  const mine = new Set(ctx.collections.filter((each) => may(ctx, 'publish', each)).map(({ id }) => id))

  return (document) => {
    const { id, collection, current, pending } = document
    const expected = input.expectedVersions?.[id]
    if (!mine.has(collection.id)) return `You may not publish in ${collection.name}.`
    if (sourceIds && !sourceIds.has(current.sourceId)) return 'It has been edited since that revision.'
    if (expected && expected !== current.id) return 'It has been edited since the preview.'
    if (current.status === 'published') return 'It has no unpublished changes.'
    const unpublishable = whyNotPublishable(document) ?? whyBelowTrust(current.status, ctx.minimumStatus)
    if (unpublishable) return unpublishable
    // A call that is repeated makes no second release of the same pages, even if it names their versions.
    const holder = input.release && !input.leavesSkipped && releaseHolding(document, input.release)
    if (holder) return `It is in the release ${quoted(holder.name)}.`
    if (expected) return null
    // A pipeline that runs again must not re-arm an edit that nobody has seen.
    if (pending.publish) return 'It already has a schedule.'
    if (document.isDraftBehind) return ERASES_CORRECTION
    const release = document.releases.find(({ name }) => name === (input.release ?? name))
    if (release) return `It is in the release ${quoted(release.name)}.`
    return input.expectedVersions && (input.pinnedOnly || !input.ids) ? 'It was not in the preview.' : null
  }
}

function itemFor(
  ctx: Context,
  { id, current, collection, live, hasFormerDate }: DocumentState,
  reason: string | null,
): BulkItem {
  const page = { documentId: id, versionId: current.id, title: current.title, path: current.path }
  if (reason) return { ...page, outcome: 'skipped', reason }
  return {
    ...page,
    outcome: 'scheduled',
    ...(waitsFor(hasBuiltSite(ctx), collection) === 'approval' && { needsApproval: true }),
    ...(!live && hasFormerDate && { returns: true }),
  }
}

function unknownItem({ actor }: Context, documentId: string): BulkItem {
  const reason =
    actor.type === 'ci'
      ? 'It is outside the collections that this trust may publish.'
      : 'There is no such document, or you may not read it.'
  return { documentId, versionId: null, title: null, path: null, outcome: 'skipped', reason }
}

/** Fingerprints the versions to schedule and the schedules that they replace, and refuses unless that is as `expected`. */
function requireFingerprint(items: BulkItem[], replaced: string[], expected: string | undefined): string {
  const versions = items.filter(({ outcome }) => outcome === 'scheduled').map(({ versionId }) => versionId)
  const fingerprint = createHash('sha256')
    .update([...versions, ...replaced].sort().join())
    .digest('hex')
  if (expected === undefined || expected === fingerprint) return fingerprint
  throw new Refusal(
    'STALE_VERSION',
    'Some of these pages changed after the preview, so none was scheduled. Check again.',
  )
}

function approvalWarnings(count: number): string[] {
  if (count === 0) return []
  const pages = plural(count, 'page needs', 'pages need')
  return [`${pages} a second approver, and will not go out until someone else approves.`]
}

async function cohortWarnings(db: Queryable, ctx: Context, at: Date, joining: string[]): Promise<string[]> {
  const { others } = await queryOne<{ others: number }>(
    db,
    sql`
      SELECT count(*)::int AS others FROM schedules s WHERE ${isVisibleChange('s', ctx)}
        AND ${isArmed('s')} AND s.due_at = ${at}::timestamp AND s.document_id <> ALL(${uuids(joining)})`,
  )
  const [size, limit] = [others + joining.length, ctx.settings.cohortLimit]
  if (size <= limit) return []
  return [
    `This slot would hold ${size.toLocaleString('en')} pages, and at most ${limit.toLocaleString('en')} go out ` +
      'together. The rest will follow straight afterwards.',
  ]
}

/** Adds to a bulk result what readers will not get of each page that it schedules. It reads their text, so it runs after the locks are released. */
async function nameOmissions({ db, workspace }: Context, result: BulkResult): Promise<BulkResult> {
  const going = result.items.flatMap(({ outcome, versionId }) => (outcome === 'scheduled' && versionId) || [])
  const omissionsOf = await readOmissions(db.client, workspace.id, going)
  const items = result.items.map((item) => {
    const omissions = omissionsOf(item.versionId ?? '')
    return omissions.length > 0 ? { ...item, omissions } : item
  })
  const count = items.filter(({ omissions }) => omissions?.some(({ kind }) => kind !== 'comment')).length
  const warning = `Something is removed from ${plural(count, 'page')}. The list says what.`
  return { ...result, items, warnings: count > 0 ? [...result.warnings, warning] : result.warnings }
}
