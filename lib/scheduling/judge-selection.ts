import type { Context } from '@/lib/access/context'
import { requireMay } from '@/lib/access/permissions'
import { noSuchDocument, type DocumentState } from '@/lib/content/document-state'
import { isRefusal } from '@/lib/core/refusal'
import type { Queryable } from '@/lib/db/sql'
import { requireAsShown, type ShownSchedule } from './confirm-schedule'
import { noSchedule } from './get-schedule'
import { readSchedules, type ScheduleView } from './schedule-view'

/** Refuses a schedule that an action does not apply to. */
export type Rule = (document: DocumentState, schedule: ScheduleView) => void

interface Case {
  /** Those of the selection that were found. */
  documents: DocumentState[]
  selection: (Partial<ShownSchedule> & { documentId: string })[]
  rule?: Rule
}

export interface Verdict {
  documentId: string
  /** Both are given only to an actor who may publish it. */
  document?: DocumentState
  schedule?: ScheduleView
  /** The refusal that it would meet alone. */
  reason?: string
}

/** Decides each of a selection by itself, in the order given. A preview and the action share this. */
export async function judgeSelection(
  db: Queryable,
  ctx: Context,
  { documents, selection, rule }: Case,
): Promise<Verdict[]> {
  const found = new Map(documents.map((each) => [each.id, each]))
  const schedules = new Map((await readSchedules(db, ctx, [...found.keys()])).map((each) => [each.documentId, each]))

  return selection.map((shown) => {
    const { documentId } = shown
    const [document, schedule] = [found.get(documentId), schedules.get(documentId)]
    const verdict: Verdict = { documentId }
    try {
      if (!document) throw noSuchDocument()
      requireMay(ctx, 'publish', document.collection)
      Object.assign(verdict, { document, schedule })
      if (!schedule) throw noSchedule(document)
      requireAsShown(document, schedule, {
        ...shown,
        expectedVersionId: shown.expectedVersionId ?? document.current.id,
      })
      rule?.(document, schedule)
      return verdict
    } catch (error) {
      if (!isRefusal(error)) throw error
      return { ...verdict, reason: error.message }
    }
  })
}

export function takenIn(verdicts: Verdict[]): DocumentState[] {
  return verdicts.flatMap(({ document, reason }) => (document && !reason ? [document] : []))
}
