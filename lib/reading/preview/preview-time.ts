import { z } from 'zod'
import { Refusal } from '@/lib/platform/refusal'
import { idSchema, instantSchema } from '@/lib/platform/schemas'
import { resolveTime, timeFields } from '@/lib/platform/time/time-input'

export const previewTimeSchema = z.strictObject({
  at: instantSchema.optional().describe('An ISO instant with Z or an offset. With no time, it is now'),
  wallTime: timeFields.wallTime,
  timeZone: timeFields.timeZone.describe('The IANA zone of wallTime'),
})

export type PreviewTime = z.output<typeof previewTimeSchema>

export const previewTargetSchema = previewTimeSchema.extend({
  release: idSchema
    .optional()
    .describe("A release's id, in place of a time: the site once that is out, with whatever comes before it"),
})

export type PreviewTarget = z.output<typeof previewTargetSchema>

/** The instant that a time names, past or not, by the rules of a schedule's time. */
export function instantFor({ at, wallTime, timeZone }: PreviewTime, now: Date): Date {
  if (wallTime === undefined) return at === undefined ? now : new Date(at)
  if (at !== undefined) throw new Refusal('VALIDATION', 'Give at or wallTime, not both.')
  return resolveTime({ wallTime, timeZone, backdate: true }, { now, defaultZone: 'UTC' }).at
}
