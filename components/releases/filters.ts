import { parseAsBoolean, parseAsString, parseAsStringLiteral, type inferParserType } from 'nuqs/server'
import type { InputOf } from '@/lib/api/desk'

export const LIST_FILTERS = {
  show: parseAsStringLiteral(['upcoming', 'live'] as const).withDefault('upcoming'),
  q: parseAsString.withDefault(''),
  cursor: parseAsString,
  /** Whether the dialog for a new release is open. */
  new: parseAsBoolean.withDefault(false),
}

export function listInput({ show, q, cursor }: inferParserType<typeof LIST_FILTERS>): InputOf<'browseReleases'> {
  return { state: show === 'live' ? 'live' : 'pending', q: q.trim() || undefined, cursor: cursor ?? undefined }
}

export const ITEM_FILTERS = { only: parseAsStringLiteral(['not_ready', 'warned'] as const), cursor: parseAsString }

export function itemsInput(
  releaseId: string,
  { only, cursor }: inferParserType<typeof ITEM_FILTERS>,
): InputOf<'listReleaseItems'> {
  return { releaseId, only: only ?? undefined, cursor: cursor ?? undefined }
}
