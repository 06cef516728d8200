import { parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import { z } from 'zod'
import type { InputOf } from '@/lib/api/desk'
import { AUDIT_ACTIONS } from '@/lib/identity/audit/actions'
import type { AuditFilter } from '@/lib/identity/audit/find-events'
import { addDays, startOfDay } from '@/lib/platform/time/days'

export const FILTERS = {
  document: parseAsString,
  person: parseAsString,
  action: parseAsStringLiteral(AUDIT_ACTIONS),
  /** The first and the last day shown, in the viewer's zone. */
  from: parseAsString,
  to: parseAsString,
  cursor: parseAsString,
}

export type Filters = inferParserType<typeof FILTERS>

/** Whether a date field holds a whole date. While the year is being typed, it gives one such as `0020`. */
export function isDay(text: string): boolean {
  return /^[12]/.test(text) && z.iso.date().safeParse(text).success
}

/**
 * Turns the filters' days into instants. An invalid day is passed on unchanged, so that the server says what is wrong.
 */
export function filterOf({ document, person, action, from, to }: Filters, zone: string): AuditFilter {
  const start = (day: string | null, later: number): string | undefined =>
    day && isDay(day) ? startOfDay(addDays(day, later), zone).toISOString() : day || undefined
  return {
    documentId: document || undefined,
    actorId: person || undefined,
    action: action ?? undefined,
    from: start(from, 0),
    to: start(to, 1),
  }
}

export function inputOf(filters: Filters, zone: string): InputOf<'browseAudit'> {
  return { ...filterOf(filters, zone), cursor: filters.cursor ?? undefined }
}
