import { parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import type { InputOf } from '@/lib/api/desk'

export const STATUS_FILTERS = ['draft', 'in_review', 'approved', 'scheduled', 'live', 'archived'] as const

export const FILTERS = {
  collection: parseAsString,
  set: parseAsString,
  status: parseAsStringLiteral(STATUS_FILTERS),
  q: parseAsString.withDefault(''),
  cursor: parseAsString,
}

export type Filters = inferParserType<typeof FILTERS>

export function inputOf({ collection, set, status, q, cursor }: Filters): InputOf<'listDocuments'> {
  return {
    collection: collection || undefined,
    set: set || undefined,
    status: status ?? undefined,
    q: q.trim() || undefined,
    cursor: cursor ?? undefined,
  }
}
