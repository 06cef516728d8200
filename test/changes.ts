import type { ScheduleKind } from '@/lib/content/documents/pending'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { correctLive } from '@/lib/editing/documents/correct-live'
import { enterWorkspace, type Context } from '@/lib/identity/access/context'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import type { StatusChangeEvent } from '@/lib/platform/config/config'
import { revertDeployment } from '@/lib/publishing/deployments/revert'
import { confirmSchedule } from '@/lib/publishing/schedules/confirm-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { getSlot } from '@/lib/publishing/schedules/get-slot'
import { moveSlot } from '@/lib/publishing/schedules/move-slot'
import { scheduleUnpublish } from '@/lib/publishing/schedules/schedule-unpublish'
import { asShown } from '@/lib/publishing/schedules/situation'
import { tokenOf } from './api'
import { HOUR } from './desk'
import { seen, type RulesDesk } from './rules'

type Page = { id: string; versionId: string }

/** Takedowns, corrections, approvals and undos on a desk, by its Editor unless someone else is named. */
export function changesOn(desk: RulesDesk) {
  const liveRow = ({ id }: Pick<Page, 'id'>) => desk.db.client.livePage.findUnique({ where: { documentId: id } })
  const pending = ({ id }: Pick<Page, 'id'>, kind: ScheduleKind) => getSchedule(desk.editor, { documentId: id, kind })

  return {
    liveRow,
    pending,
    liveId: async (page: Pick<Page, 'id'>) => (await liveRow(page))?.versionId ?? null,
    livePage: async (overrides?: Parameters<RulesDesk['draft']>[0]) => desk.publish(await desk.draft(overrides)),

    /** The state of each of a page's schedules, by kind. */
    async states({ id }: Pick<Page, 'id'>) {
      const schedules = await desk.db.client.schedule.findMany({ where: { documentId: id } })
      return Object.fromEntries(schedules.map(({ kind, state }) => [kind, state]))
    },

    takeDown: async ({ id }: Pick<Page, 'id'>, unpublishAt?: string, by = desk.editor) =>
      scheduleUnpublish(by, { documentId: id, unpublishAt: unpublishAt ?? (await desk.fromNow(HOUR)) }),

    keep: (page: Page, by = desk.editor) => confirmSchedule(by, { ...seen(page), keepScheduledVersion: true }),

    async correct(page: Pick<Page, 'id'>, body = 'Corrected.', by = desk.editor) {
      const expectedLiveVersionId = (await liveRow(page))?.versionId ?? 'none'
      return correctLive(by, { documentId: page.id, expectedLiveVersionId, locales: { en: { title: 'Fixed', body } } })
    },

    /** Confirms or approves a schedule as a screen would show it. */
    approve: async (page: Pick<Page, 'id'>, by: Context, kind: ScheduleKind = 'publish') =>
      confirmSchedule(by, asShown(await pending(page, kind))),

    /** Moves the whole slot of one of a page's schedules, as a screen would show it. */
    async moveSlotOf(page: Pick<Page, 'id'>, publishAt: string, by: Context, kind: ScheduleKind = 'publish') {
      const { publishAt: slot } = await pending(page, kind)
      const { fingerprint: expectedFingerprint } = await getSlot(by, { slot })
      return moveSlot(by, { slot, expectedFingerprint, publishAt, backdate: true })
    },

    /** A member's context through a new token of theirs. */
    byToken: async (owner: Context) =>
      enterWorkspace(desk.runtime, await authenticateToken(desk.runtime, await tokenOf(owner)), desk.slug),

    undo: ({ id }: { id: string }, by = desk.editor) => revertDeployment(by, { deploymentId: id }),

    wantApprover: (requireSecondApprover = true, collection = 'news') =>
      updateCollection(desk.admin, { collection, requireSecondApprover }),

    /** Why each of a page's schedules was cancelled, oldest first. */
    async cancellations(page: Pick<Page, 'id'>) {
      const rows = (await desk.audit(page)).filter(({ action }) => action === 'schedule.cancelled')
      return rows.map(({ details }) => details as Record<string, string>).map(({ kind, cause }) => `${kind} ${cause}`)
    },

    /** The events that webhooks have been or will be sent, each as its action and its document's title. */
    async outbox() {
      const rows = await desk.db.client.$queryRaw<{ event: string }[]>`
        SELECT concat_ws(' ', action, document_title, '+' || nullif(more, 0)) AS event
        FROM webhook_deliveries JOIN audit_events e ON e.id = event_id ORDER BY e.id`
      return rows.map(({ event }) => event)
    },
  }
}

/** Status hooks that note each call. The before hook stops the paths in `stopped`. */
export function notingHooks() {
  const [before, after, stopped] = [[] as string[], [] as string[], new Set<string>()]
  const line = ({ path, from, to, actor }: StatusChangeEvent) => `${path} ${from} to ${to} by ${actor.name}`
  const hooks = {
    beforeStatusChange(event: StatusChangeEvent) {
      before.push(line(event))
      if (stopped.has(event.path)) throw new Error('Not this one.')
    },
    afterStatusChange: (event: StatusChangeEvent) => void after.push(line(event)),
  }
  return { hooks, before, after, stopped }
}
