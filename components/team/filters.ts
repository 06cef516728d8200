import { parseAsString, type inferParserType } from 'nuqs/server'
import type { QueryInput } from '@/lib/api/desk-queries'

const PAGE_SIZE = 50

export const FILTERS = { q: parseAsString.withDefault(''), cursor: parseAsString }

export function inputOf({ q, cursor }: inferParserType<typeof FILTERS>): QueryInput<'members' | 'users'> {
  return { q: q.trim() || undefined, cursor: cursor ?? undefined, limit: PAGE_SIZE }
}
