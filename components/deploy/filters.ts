import { parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import type { InputOf } from '@/lib/api/desk'

export const STATUS_FILTERS = ['live', 'failed'] as const

export const FILTERS = {
  status: parseAsStringLiteral(STATUS_FILTERS),
  cursor: parseAsString,
  /** The cursors of the Scheduled lists. */
  slots: parseAsString,
  takedowns: parseAsString,
  /** The deployment that is open. */
  deployment: parseAsString,
}

type Filters = inferParserType<typeof FILTERS>

const SLOTS_SHOWN = 25

export function historyInput({ status, cursor }: Filters): InputOf<'listDeployments'> {
  return { status: status ?? undefined, cursor: cursor ?? undefined }
}

export const SLOT_CURSORS = { publish: 'slots', unpublish: 'takedowns' } as const

export type SlotKind = keyof typeof SLOT_CURSORS

export function slotsInput(filters: Filters, kind: SlotKind): InputOf<'listSlots'> {
  return { kind, limit: SLOTS_SHOWN, cursor: filters[SLOT_CURSORS[kind]] ?? undefined }
}
