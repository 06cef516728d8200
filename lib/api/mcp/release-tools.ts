import { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { forbidIf } from '@/lib/identity/access/permissions'
import { databaseNow } from '@/lib/platform/db/clock'
import { pageSchema } from '@/lib/platform/paging'
import { Refusal } from '@/lib/platform/refusal'
import { resolveTime, type TimeInput } from '@/lib/platform/time/time-input'
import { addedItemsSchema, addReleaseItems } from '@/lib/publishing/releases/add-items'
import { cancelRelease } from '@/lib/publishing/releases/cancel-release'
import { confirmRelease } from '@/lib/publishing/releases/confirm-release'
import { createRelease } from '@/lib/publishing/releases/create-release'
import {
  findRelease,
  maybeShownReleaseSchema,
  whyNotOwnRelease,
  type ShownRelease,
} from '@/lib/publishing/releases/find-release'
import { getRelease } from '@/lib/publishing/releases/get-release'
import { itemViewSchema } from '@/lib/publishing/releases/item-view'
import { listReleaseItems } from '@/lib/publishing/releases/list-release-items'
import { listReleases } from '@/lib/publishing/releases/list-releases'
import { releaseViewSchema, type ReleaseView } from '@/lib/publishing/releases/release-view'
import { describeStanding, describeStep, whyNotStep, type ReleaseStep } from '@/lib/publishing/releases/release-wording'
import { removeReleaseItem } from '@/lib/publishing/releases/remove-item'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import { confirmField, MOST_ITEMS, tool, toolPaging, type Tool } from './tool'

const HOW_TO_STEP =
  "Without confirm it only previews. Show that to the user, then call it again with confirm, and with the release's fingerprint as expectedFingerprint."

const UNLESS_CONFIRMED =
  'That suspends a release that has a date until someone confirms it, so there nothing changes unless confirm is true.'

const stepSchema = maybeShownReleaseSchema.extend({ confirm: confirmField })

const stepResultSchema = z.object({
  dryRun: z.boolean(),
  summary: z.string().describe('What would happen and when or, once it is done, how the release stands'),
  unavailable: z.string().nullable().describe('Why it would be refused'),
  release: releaseViewSchema,
})

const itemChangeFields = {
  confirm: z.boolean().optional().describe('Goes ahead even though that suspends the release'),
}

const itemChangeSchema = z.object({
  changed: z.boolean(),
  suspends: z.boolean().describe('Whether the release has a date, so that this stops it or, if nothing changed, would'),
})

export const RELEASE_TOOLS: Tool[] = [
  tool({
    name: 'list_releases',
    description:
      'Lists releases with their readiness. A release is a named group of changes that goes out whole or not at all.',
    effect: 'reads',
    input: listReleases.input.extend(toolPaging).strict(),
    output: pageSchema(releaseViewSchema),
    run: listReleases,
  }),
  tool({
    name: 'read_release',
    description:
      "Gives a release, and a page of its items with the problems of each. show_release_diff has an item's changes.",
    effect: 'reads',
    input: listReleaseItems.input.extend(toolPaging).strict(),
    output: pageSchema(itemViewSchema).extend({ release: releaseViewSchema }),
    // The release is read first, so that its fingerprint never covers an item that is newer than those listed.
    run: async (ctx, input) => ({ release: await getRelease(ctx, input), ...(await listReleaseItems(ctx, input)) }),
  }),
  tool({
    name: 'create_release',
    description:
      'Starts a release with no items and no date. Fill it with add_to_release, or by edit_page with its id.',
    effect: 'drafts',
    input: createRelease.input,
    output: releaseViewSchema,
    run: createRelease,
  }),
  tool({
    name: 'add_to_release',
    description: `Pins the drafts of pages in a release or, with the action unpublish, adds their takedowns. ${UNLESS_CONFIRMED}`,
    effect: 'publishes',
    input: addReleaseItems.input.extend(itemChangeFields),
    output: itemChangeSchema.extend(addedItemsSchema.partial().shape),
    async run(ctx, { confirm, ...input }) {
      const { suspends, shown } = await weighItemChange(ctx, input, confirm)
      if (!shown) return { changed: false, suspends }
      const { added, skipped, reasons } = await addReleaseItems(ctx, { ...input, ...shown })
      return {
        changed: added > 0,
        suspends: suspends && added > 0,
        added,
        skipped,
        reasons: reasons.slice(0, MOST_ITEMS),
      }
    },
  }),
  tool({
    name: 'remove_from_release',
    description: `Takes a page out of a release. ${UNLESS_CONFIRMED}`,
    effect: 'publishes',
    input: removeReleaseItem.input.extend(itemChangeFields),
    output: itemChangeSchema,
    async run(ctx, { confirm, ...input }) {
      const { suspends, shown } = await weighItemChange(ctx, input, confirm)
      if (shown) await removeReleaseItem(ctx, { ...input, ...shown })
      return { changed: shown !== undefined, suspends }
    },
  }),
  tool({
    name: 'schedule_release',
    description: `Schedules a release, or moves it. Give publishAt, or wallTime with timeZone. ${HOW_TO_STEP}`,
    effect: 'publishes',
    input: scheduleRelease.input.omit({ evenIfBaseChanged: true }).extend(stepSchema.shape),
    output: stepResultSchema,
    run: (ctx, input) => takeStep(ctx, 'schedule', input, (shown) => scheduleRelease(ctx, { ...input, ...shown })),
  }),
  tool({
    name: 'confirm_release',
    description:
      'Arms a suspended release again with the edits that stopped it, or approves what someone else has asked for, at the ' +
      `instant that it has. Read show_release_diff for its items first. ${HOW_TO_STEP}`,
    effect: 'publishes',
    input: stepSchema,
    output: stepResultSchema,
    run: (ctx, input) => takeStep(ctx, 'confirm', input, (shown) => confirmRelease(ctx, shown)),
  }),
  tool({
    name: 'cancel_release',
    description: `Takes a release's date away, and keeps its items. ${HOW_TO_STEP}`,
    effect: 'publishes',
    input: stepSchema,
    output: stepResultSchema,
    run: (ctx, input) => takeStep(ctx, 'cancel', input, (shown) => cancelRelease(ctx, shown)),
  }),
]

/** Gives the release to change, unless that takes `confirm`. Its fingerprint refuses the change if it gains a date meanwhile. */
async function weighItemChange(
  ctx: Context,
  { releaseId, expectedFingerprint }: ShownRelease,
  confirm = false,
): Promise<{ suspends: boolean; shown?: ShownRelease }> {
  const release = await findRelease(ctx.db.client, ctx, releaseId)
  forbidIf(whyNotOwnRelease(ctx, release))
  const suspends = release.state !== 'planning' && !release.isApplied
  if (suspends && !confirm) return { suspends }
  return { suspends, shown: { releaseId, expectedFingerprint: expectedFingerprint ?? release.fingerprint } }
}

async function takeStep(
  ctx: Context,
  step: ReleaseStep,
  input: z.output<typeof stepSchema> & TimeInput,
  take: (shown: Required<ShownRelease>) => Promise<ReleaseView>,
): Promise<z.output<typeof stepResultSchema>> {
  const { releaseId, expectedFingerprint, confirm } = input
  const zoneOf = ({ timeZone }: ReleaseView): string => input.timeZone ?? timeZone ?? ctx.workspace.timeZone
  if (confirm) {
    if (!expectedFingerprint) {
      throw new Refusal('VALIDATION', 'expectedFingerprint: Name the release as it was reviewed. A preview gives it.')
    }
    const release = await take({ releaseId, expectedFingerprint })
    return { dryRun: false, summary: describeStanding(release, zoneOf(release)), unavailable: null, release }
  }
  const release = await getRelease(ctx, { releaseId })
  const [now, zone] = [await databaseNow(ctx.db.client), zoneOf(release)]
  const at = step === 'schedule' ? resolveTime(input, { now, defaultZone: zone }).at : undefined
  const unavailable = whyNotStep(release, step, zone)
  return { dryRun: true, summary: unavailable ?? describeStep(release, step, { now, zone, at }), unavailable, release }
}
