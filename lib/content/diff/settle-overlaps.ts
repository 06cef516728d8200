import { z } from 'zod'
import { contentSchema, toContent, type Content } from '@/lib/content/documents/content'
import { localesSchema, optionalFields, pathSchema } from '@/lib/content/documents/content-schema'
import { parseExactJson } from '@/lib/platform/exact-numbers'
import { describeIssues } from '@/lib/platform/parse'
import { Refusal } from '@/lib/platform/refusal'
import type { Choice, Merged, Overlap } from './merge-content'

const { byline, leadImage } = optionalFields
const savableSchema = z.object({ path: pathSchema, byline, leadImage, locales: localesSchema })

/** The text that a choice puts in an overlap's place. */
function chosenText(overlap: Overlap, choice: Choice): string {
  return typeof choice === 'string' ? overlap[choice] : choice.text
}

/** Applies choices to a merge that has our side of each overlap. It compares nothing, so every runtime gets the same. */
export function settleOverlaps({ content, overlaps }: Merged, choices: (Choice | undefined)[]): Content {
  const settled = toContent(content)
  // From the last to the first, so that each offset still holds.
  for (const [index, overlap] of [...overlaps.entries()].reverse()) {
    const choice = choices[index] ?? 'ours'
    if (choice !== 'ours') put(settled, overlap, chosenText(overlap, choice))
  }
  return toContent(settled)
}

function put(content: Content, overlap: Overlap, text: string): void {
  const { field, locale, key, format, offset, ours } = overlap
  const route = [...(locale === null ? [] : ['locales', locale]), ...(field === 'locale' ? [] : [field]), ...key]
  const name = route.pop() as string
  const holder = route.reduce(
    (outer, step) => outer[step] as Record<string, unknown>,
    content as Record<string, unknown>,
  )
  const whole = format === 'text' ? ((holder[name] as string | null) ?? '') : ''
  const value =
    format === 'text' ? whole.slice(0, offset) + text + whole.slice(offset + ours.length) : readJson(overlap, text)
  if (value === undefined) Reflect.deleteProperty(holder, name)
  // An assignment would not make a key named `__proto__`.
  else Object.defineProperty(holder, name, { value, enumerable: true, writable: true, configurable: true })
}

function readJson({ field, key }: Overlap, text: string): unknown {
  try {
    const value: unknown = text.trim() ? parseExactJson(text) : undefined
    if (field === 'locale') return contentSchema.shape.locales.valueType.optional().parse(value)
    if (key.length === 0) return z.record(z.string(), z.unknown()).parse(value ?? {})
    return z.json().optional().parse(value)
  } catch {
    const what = field === 'locale' ? 'a locale' : 'an extra field'
    throw new Refusal(
      'VALIDATION',
      `The text chosen for ${what} is not JSON that it can hold. Put words in double quotes.`,
    )
  }
}

/** Two valid texts can merge into one that is too long, and a choice can be anything. Gives it as a save would store it. */
export function requireSavable(content: Content): Content {
  const { data, error } = savableSchema.safeParse(content)
  if (data) return toContent(data)
  const isTooLarge = error.issues.some((issue) => issue.code === 'custom' && issue.params?.tooLarge === true)
  const message = `The merged text cannot be saved. ${describeIssues(error.issues)}`
  throw new Refusal(isTooLarge ? 'TOO_LARGE' : 'VALIDATION', message)
}
