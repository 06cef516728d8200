import { z } from 'zod'
import { listChangesInPool } from '@/lib/content/diff/in-pool'
import { textChangeSchema } from '@/lib/content/diff/list-changes'
import { omissionSchema } from '@/lib/content/markdown/omissions'
import { findOmissions } from '@/lib/content/markdown/render-body'
import { correctedContent, correctLive, correctLiveSchema, findCorrectable } from '@/lib/editing/documents/correct-live'
import { getTimeline } from '@/lib/editing/documents/get-timeline'
import { patchText, textPatchSchema } from '@/lib/editing/documents/patch-text'
import { hasBuiltSite } from '@/lib/platform/config/config'
import { pageOfRevert, revertPreviewSchema } from '@/lib/publishing/deployments/preview-revert'
import { revertDeployment, revertDeploymentSchema } from '@/lib/publishing/deployments/revert'
import {
  previewUnpublish,
  scheduleUnpublish,
  scheduleUnpublishSchema,
  takedownPreviewSchema,
} from '@/lib/publishing/schedules/schedule-unpublish'
import { waitsFor } from '@/lib/publishing/schedules/waits-for'
import { confirmField, MOST_ITEMS, offsetField, requirePreviewToPage, tool, type Tool } from './tool'

/** What changes a page that is live already. */
export const LIVE_TOOLS: Tool[] = [
  tool({
    name: 'schedule_takedown',
    description:
      'Schedules a live or scheduled page to be unpublished, or moves its takedown. Give unpublishAt, or wallTime ' +
      "with timeZone. At another page's publishAt, one replaces the other in one moment. Without confirm it only previews. " +
      'Show that to the user, then pass its fingerprint as expectedFingerprint.',
    effect: 'publishes',
    input: scheduleUnpublishSchema.extend({ confirm: confirmField }),
    output: takedownPreviewSchema.extend({ dryRun: z.boolean() }),
    async run(ctx, { confirm = false, ...input }) {
      const preview = await previewUnpublish(ctx, input)
      if (!confirm) return { ...preview, dryRun: true }
      const { title, state, fingerprint } = await scheduleUnpublish(ctx, input)
      return { ...preview, dryRun: false, title, needsApproval: state === 'needs_approval', fingerprint }
    },
  }),
  tool({
    name: 'correct_live_page',
    description:
      'Publishes a fix to the live version of a page at once, and exposes no newer draft. A scheduled update, or its release, is ' +
      'suspended, since it would erase the fix. Without confirm it only previews the changes.',
    effect: 'publishes',
    input: correctLiveSchema
      .pick({ documentId: true, expectedLiveVersionId: true })
      .extend({ ...textPatchSchema.shape, confirm: confirmField }),
    output: z.object({
      dryRun: z.boolean(),
      changes: z.array(textChangeSchema).describe('The first of them'),
      total: z.int(),
      omissions: z.array(omissionSchema).describe('What readers will not get of the corrected text'),
      suspends: z.boolean(),
      needsApproval: z.boolean(),
    }),
    async run(ctx, { documentId, expectedLiveVersionId, confirm = false, ...patch }) {
      const { document, live } = await findCorrectable(ctx, { documentId, expectedLiveVersionId })
      const input = { documentId, expectedLiveVersionId, locales: patchText(ctx, live, patch) }
      const changes = await listChangesInPool(ctx.workspace.id, live, correctedContent(ctx, live, input))
      const next = (await getTimeline(ctx, { documentId })).find(({ state, action }) => state && action === 'publish')
      const texts = Object.entries(input.locales).map(([locale, { body }]) => ({ locale, body }))
      if (confirm) await correctLive(ctx, input)
      return {
        dryRun: !confirm,
        changes: changes.slice(0, MOST_ITEMS),
        total: changes.length,
        omissions: (await findOmissions(ctx.workspace.id, texts)).flat(),
        suspends: changes.length > 0 && next !== undefined && next.state !== 'planning',
        needsApproval: waitsFor(hasBuiltSite(ctx), document.collection) === 'approval',
      }
    },
  }),
  tool({
    name: 'revert_deployment',
    description:
      "Puts a deployment's pages back to what was live before it, and leaves alone those that have changed since. " +
      'Without confirm it only previews. Show that to the user, then pass its fingerprint as expectedFingerprint.',
    effect: 'publishes',
    input: revertDeploymentSchema.omit({ dryRun: true }).extend({ confirm: confirmField, cursor: offsetField }),
    output: revertPreviewSchema,
    async run(ctx, { confirm = false, cursor, ...input }) {
      requirePreviewToPage(confirm, cursor)
      const page = pageOfRevert(await revertDeployment(ctx, { ...input, dryRun: !confirm }), Number(cursor ?? 0))
      return confirm ? { ...page, nextCursor: null } : page
    },
  }),
]
