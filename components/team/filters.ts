import { parseAsString, type inferParserType } from 'nuqs/server'
import type { InputOf } from '@/lib/api/desk'

const PAGE_SIZE = 50

export const FILTERS = { q: parseAsString.withDefault(''), cursor: parseAsString }

export function inputOf({ q, cursor }: inferParserType<typeof FILTERS>): InputOf<'listMembers' | 'listUsers'> {
  return { q: q.trim() || undefined, cursor: cursor ?? undefined, limit: PAGE_SIZE }
}
