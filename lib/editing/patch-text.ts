import { z } from 'zod'
import type { Context } from '@/lib/access/context'
import type { Content } from '@/lib/content/content'
import { localeFieldsSchema, localesSchema, type LocalesInput } from '@/lib/content/content-schema'
import { firstLocale } from '@/lib/content/locales'
import { parse } from '@/lib/core/parse'
import { Refusal } from '@/lib/core/refusal'
import { localeSchema, textSchema } from '@/lib/core/schemas'

export const textPatchSchema = z.object({
  locale: localeSchema.optional().describe('The one to change or add. The others stay as they are'),
  ...localeFieldsSchema.partial().shape,
  replace: z
    .strictObject({ find: textSchema.min(1), with: textSchema })
    .optional()
    .describe('Changes one passage of the body, which must occur exactly once'),
})

/** The one locale that a patch changes, as it then reads. */
export function patchText(ctx: Context, content: Content, patch: z.output<typeof textPatchSchema>): LocalesInput {
  const { locale = firstLocale(ctx, content), replace, ...fields } = patch
  const given = Object.entries(fields).filter(([, value]) => value !== undefined)
  const text = { ...content.locales[locale], ...Object.fromEntries(given) }
  if (replace) text.body = replaceOnce(text.body ?? '', replace)
  return parse(z.object({ locales: localesSchema }), { locales: { [locale]: text } }).locales
}

function replaceOnce(body: string, { find, with: replacement }: { find: string; with: string }): string {
  const start = body.indexOf(find)
  if (start < 0) throw new Refusal('VALIDATION', 'replace.find: The body has no such passage. Copy it exactly.')
  if (body.includes(find, start + 1)) {
    throw new Refusal('VALIDATION', 'replace.find: That occurs more than once. Give more of the text around it.')
  }
  return body.slice(0, start) + replacement + body.slice(start + find.length)
}
