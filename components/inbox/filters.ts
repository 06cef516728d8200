import { parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import type { InputOf } from '@/lib/api/desk'
import { SCHEDULE_KINDS } from '@/lib/content/documents/pending'

export const FILTERS = {
  show: parseAsStringLiteral(['all', 'unread']).withDefault('all'),
  cursor: parseAsString,
  /** The document whose diff is open. */
  review: parseAsString,
  /** The kind of the schedule under review. */
  kind: parseAsStringLiteral(SCHEDULE_KINDS).withDefault('publish'),
}

export function inputOf({ show, cursor }: inferParserType<typeof FILTERS>): InputOf<'listNotices'> {
  return { show, cursor: cursor ?? undefined }
}
