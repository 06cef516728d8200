import { z } from 'zod'
import { INEXACT_NUMBER } from '@/lib/platform/exact-numbers'
import { LIMITS } from '@/lib/platform/limits'
import { tooLarge } from '@/lib/platform/parse'
import { isStorable, lineSchema, nameSchema, textSchema } from '@/lib/platform/schemas'
import { formatBytes } from '@/lib/platform/words'

/**
 * A part of a path has no spaces, no invisible characters and none that URLs or files reserve.
 * The two joiners are allowed, because Persian and emoji are spelled with them.
 */
const PATH_PART = /^(?!\.)(?:[^\p{C}\p{Z}\\?#%<>"*:|]|\u200c|\u200d)+$/u

export const pathSchema = textSchema
  .normalize('NFC')
  .min(1, { error: 'Enter a path, such as "guides/install".', abort: true })
  .max(LIMITS.pathLength, { error: `Use at most ${LIMITS.pathLength} characters.`, abort: true })
  .refine(
    (path) => path.split('/').every((part) => PATH_PART.test(part)),
    'Join words with hyphens and parts with single slashes, as in "guides/first-steps". A path has no spaces, ' +
      'none of \\ ? # % < > " * : |, no slash at either end, and no part that starts with a dot.',
  )

function isStorableJson(value: unknown, depth: number): boolean {
  if (typeof value === 'string') return isStorable(value)
  if (typeof value === 'number' || typeof value === 'boolean' || value === null) return true
  if (typeof value !== 'object' || depth === 0) return false
  return Object.entries(value).every(([key, inner]) => isStorable(key) && isStorableJson(inner, depth - 1))
}

/** The keys that lead to the first number which is not finite, which is how `parseExactJson` marks one that it cannot keep. */
function pathToInexact(value: unknown): string[] | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : []
  for (const [key, inner] of typeof value === 'object' && value ? Object.entries(value) : []) {
    const path = pathToInexact(inner)
    if (path) return [key, ...path]
  }
  return undefined
}

const fieldsSchema = z
  .record(z.string(), z.unknown())
  .refine((fields) => isStorableJson(fields, LIMITS.fieldDepth), {
    error: `Use JSON nested at most ${LIMITS.fieldDepth} deep, with no NUL character or broken Unicode.`,
    abort: true,
  })
  .superRefine((fields, ctx) => {
    const path = pathToInexact(fields)
    if (path) ctx.addIssue({ code: 'custom', path, message: INEXACT_NUMBER, continue: false })
  })

export const localeFieldsSchema = z.strictObject({
  title: lineSchema(LIMITS.titleLength).min(1, 'Enter a title.'),
  summary: textSchema.max(LIMITS.summaryLength, `Use at most ${LIMITS.summaryLength} characters.`).nullish(),
  body: textSchema.describe('Markdown'),
  fields: fieldsSchema.optional(),
})

export type LocalesInput = Record<string, z.output<typeof localeFieldsSchema>>

function sizeInBytes(locales: LocalesInput): number {
  return Object.values(locales)
    .flatMap(({ title, summary, body, fields }) => [title, summary ?? '', body, fields ? JSON.stringify(fields) : ''])
    .reduce((sum, text) => sum + Buffer.byteLength(text), 0)
}

export const localesSchema = z
  .record(z.string().max(35), localeFieldsSchema)
  .refine((locales) => Object.keys(locales).length > 0, 'Give the text in at least one locale.')
  .refine(
    (locales) => sizeInBytes(locales) <= LIMITS.versionBytes,
    tooLarge(`A version holds at most ${formatBytes(LIMITS.versionBytes)} of text. Split it into several documents.`),
  )

export const sourceIdSchema = lineSchema(LIMITS.sourceIdLength).min(1)

/** What a creation and a save may both give. `null` clears one, and so does an empty byline or image. */
export const optionalFields = {
  byline: lineSchema(LIMITS.bylineLength).nullish(),
  leadImage: lineSchema(LIMITS.urlLength)
    .regex(/^(https?:\/\/\S+|\/[^\s/\\]\S*|)$/, 'Use an address that starts with https://, or with / for this site.')
    .nullish(),
  set: nameSchema.nullish(),
  sourceId: sourceIdSchema.nullish(),
}
