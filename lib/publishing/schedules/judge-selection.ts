import { noSuchDocument, type DocumentState } from '@/lib/content/documents/document-state'
import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'
import type { Context } from '@/lib/identity/access/context'
import { requireMay } from '@/lib/identity/access/permissions'
import type { Queryable } from '@/lib/platform/db/sql'
import { isRefusal } from '@/lib/platform/refusal'
import { cancelSchedules } from './cancel-schedules'
import { requireAsShown, type ShownSchedule } from './confirm-schedule'
import { noSchedule } from './get-schedule'
import { readSchedules } from './read-schedules'
import type { ScheduleView } from './schedule-view'
import { asShown, keyOf } from './situation'

/** Says what an action does to a schedule, or refuses one that it does not apply to. */
export type Rule<Effect> = (document: DocumentState, schedule: ScheduleView, shown: ShownSchedule) => Effect

interface Case<Effect> {
  /** The selected documents that exist and that the actor may know of. */
  documents: DocumentState[]
  selection: ShownSchedule[]
  rule: Rule<Effect>
}

export interface Verdict<Effect> {
  documentId: string
  /** Given only to an actor who may publish it. */
  schedule?: ScheduleView
  effect?: Effect
  /** Why the schedule is skipped: the refusal that the action would meet on it alone. */
  reason?: string
}

/** Applies `rule` to each selected schedule, in the order given. A preview and its action both call this, so they agree. */
export async function judgeSelection<Effect>(
  db: Queryable,
  ctx: Context,
  { documents, selection, rule }: Case<Effect>,
): Promise<Verdict<Effect>[]> {
  const found = new Map(documents.map((each) => [each.id, each]))
  const all = await readSchedules(db, ctx, [...found.keys()])
  const schedules = new Map(all.map((each) => [keyOf(each), each]))

  return selection.map((shown) => {
    const { documentId, kind = 'publish' } = shown
    const [document, schedule] = [found.get(documentId), schedules.get(keyOf(shown))]
    const verdict: Verdict<Effect> = { documentId }
    try {
      if (!document) throw noSuchDocument()
      requireMay(ctx, 'publish', document.collection)
      if (!schedule) throw noSchedule(document, kind)
      verdict.schedule = schedule
      requireAsShown(document, schedule, shown)
      // A preview may name no version, and then means the one that a screen would show.
      return {
        ...verdict,
        effect: rule(document, schedule, { expectedVersionId: asShown(schedule).expectedVersionId, ...shown }),
      }
    } catch (error) {
      if (!isRefusal(error)) throw error
      return { ...verdict, reason: error.message }
    }
  })
}

export function effectsOf<Effect>(verdicts: Verdict<Effect>[]): Effect[] {
  return verdicts.flatMap(({ effect }) => (effect === undefined ? [] : [effect]))
}

export interface Selected {
  document: DocumentState
  schedule: ScheduleView
}

export const selectAny: Rule<Selected> = (document, schedule) => ({ document, schedule })

export function documentsWith(kind: ScheduleView['kind'], selected: Selected[]): DocumentState[] {
  return selected.filter(({ schedule }) => schedule.kind === kind).map(({ document }) => document)
}

export async function cancelSelected(tx: Queryable, ctx: Context, selected: Selected[]): Promise<void> {
  // Takedowns are cancelled first, because their audit rows may take their title from the publication's version.
  for (const kind of SCHEDULE_KINDS.toReversed())
    await cancelSchedules(tx, ctx, documentsWith(kind, selected), 'requested', [kind])
}
