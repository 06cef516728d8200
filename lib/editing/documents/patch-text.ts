import { z } from 'zod'
import type { Content } from '@/lib/content/documents/content'
import { localeFieldsSchema, localesSchema, type LocalesInput } from '@/lib/content/documents/content-schema'
import { firstLocale } from '@/lib/content/documents/locales'
import type { Context } from '@/lib/identity/access/context'
import { parseInput } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import { isRecord, localeSchema, textSchema } from '@/lib/platform/schemas'

type Fields = Record<string, unknown>

export const textPatchSchema = z.object({
  locale: localeSchema.optional().describe('The one to change or add. The others stay as they are'),
  ...localeFieldsSchema.partial().shape,
  fields: localeFieldsSchema.shape.fields.describe(
    'The extra fields to change. The others stay, also within an object. Give null to remove one. A list is replaced whole',
  ),
  replace: z
    .strictObject({ find: textSchema.min(1), with: textSchema })
    .optional()
    .describe('Changes one passage of the body, which must occur exactly once'),
})

/** The one locale that a patch changes, as it then reads. */
export function patchText(ctx: Context, content: Content, patch: z.output<typeof textPatchSchema>): LocalesInput {
  const { locale = firstLocale(ctx, content), replace, fields, ...parts } = patch
  const given = Object.entries(parts).filter(([, value]) => value !== undefined)
  const text = { ...content.locales[locale], ...Object.fromEntries(given) }
  if (fields) text.fields = mergeFields(text.fields, fields)
  if (replace) text.body = replaceOnce(text.body ?? '', replace)
  return parseInput(z.object({ locales: localesSchema }), { locales: { [locale]: text } }).locales
}

/** JSON Merge Patch, as RFC 7396 defines it. */
function mergeFields(target: unknown, patch: Fields): Fields {
  const merged = new Map(isRecord(target) ? Object.entries(target) : [])
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key)
    else merged.set(key, isRecord(value) ? mergeFields(merged.get(key), value) : value)
  }
  return Object.fromEntries(merged)
}

function replaceOnce(body: string, { find, with: replacement }: { find: string; with: string }): string {
  const start = body.indexOf(find)
  if (start < 0) throw new Refusal('VALIDATION', 'replace.find: The body has no such passage. Copy it exactly.')
  if (body.includes(find, start + 1)) {
    throw new Refusal('VALIDATION', 'replace.find: That occurs more than once. Give more of the text around it.')
  }
  return body.slice(0, start) + replacement + body.slice(start + find.length)
}
