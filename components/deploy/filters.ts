import { parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import type { QueryInput } from '@/lib/api/desk-queries'

export const STATUS_FILTERS = ['live', 'failed'] as const

export const FILTERS = {
  status: parseAsStringLiteral(STATUS_FILTERS),
  cursor: parseAsString,
  /** The cursor of the Scheduled list. */
  slots: parseAsString,
  /** The deployment that is open. */
  deployment: parseAsString,
}

type Filters = inferParserType<typeof FILTERS>

const SLOTS_SHOWN = 25

export function historyInput({ status, cursor }: Filters): QueryInput<'deployments'> {
  return { status: status ?? undefined, cursor: cursor ?? undefined }
}

export function slotsInput({ slots }: Filters): QueryInput<'slots'> {
  return { limit: SLOTS_SHOWN, cursor: slots ?? undefined }
}
