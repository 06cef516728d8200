import { z } from 'zod'
import { LIMITS } from './limits'
import { tooLarge } from './parse'

/** PostgreSQL stores neither a NUL character nor half of a surrogate pair. */
export function isStorable(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0')
}

export function isUuid(text: string): boolean {
  return z.regexes.guid.test(text)
}

/** Whether a parsed value is an object with keys, and so neither null nor an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export const textSchema = z.string().refine(isStorable, 'Remove the NUL character or broken Unicode from this text.')

/** Text of one line, trimmed. */
export function lineSchema(maxLength: number): z.ZodString {
  return textSchema
    .trim()
    .max(maxLength, `Use at most ${maxLength} characters.`)
    .regex(/^[^\r\n]*$/, 'Keep this on one line.')
}

export const nameSchema = lineSchema(LIMITS.nameLength).min(1, 'Enter a name.')

export const slugSchema = z
  .string()
  .max(LIMITS.slugLength, `Use at most ${LIMITS.slugLength} characters.`)
  .regex(/^[a-z0-9][a-z0-9_-]*$/, 'Use lower-case letters, digits, hyphens and underscores, such as "news".')

/** An id in an input. Any short text passes, so that a malformed id gets the same "not found" as an unknown one. */
export const idSchema = textSchema.min(1).max(200).toLowerCase()

/** A list whose length is checked before its items are, so that an oversized one is refused quickly. */
export function listSchema<Item extends z.ZodType>(item: Item, limit: number): z.ZodType<z.output<Item>[]> {
  const refusal = tooLarge(`Give at most ${limit.toLocaleString('en')} at a time.`)
  return z.preprocess((value, ctx) => {
    if (Array.isArray(value) && value.length > limit) ctx.addIssue({ code: 'custom', ...refusal })
    return value
  }, z.array(item).min(1, 'Give at least one.').max(limit))
}

export const localeSchema = z
  .string()
  .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$/, 'Use a language tag, such as "en" or "pt-BR".')

/** An instant to filter or compare by, with `Z` or an offset, in the years that the database holds. */
export const instantSchema = z.iso
  .datetime({ offset: true, abort: true, error: 'Use an ISO 8601 instant, such as 2027-06-03T14:30:00Z.' })
  .refine((text) => /^[1-9]\d{3}-/.test(new Date(text).toISOString()), 'Use a year from 1000 to 9999.')

/** An instant in an answer: ISO 8601, in UTC. */
export const isoSchema = z.string().meta({ format: 'date-time' })

/** How an answer refers to a person, a role or a set. */
export const namedSchema = z.object({ id: z.string(), name: z.string() })
