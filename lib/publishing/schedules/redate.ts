import { z } from 'zod'
import type { DocumentState } from '@/lib/content/documents/document-state'
import { Refusal } from '@/lib/platform/refusal'
import type { Target } from './targets'

export const redateSchema = z
  .boolean()
  .optional()
  .describe(
    'Gives a page that is off the site the date of this publication, in place of the one that it had before. If it is left out, a schedule keeps its choice',
  )

/** Adds to a target whether its page takes a new date, which only a page that is off the site can. */
export function withRedate({ live }: DocumentState, target: Target, redate: boolean | undefined): Target {
  if (redate && live) {
    throw new Refusal(
      'VALIDATION',
      'This page is live, and an update keeps its date. Unpublish it first to give it a new one.',
    )
  }
  return { ...target, redate }
}
