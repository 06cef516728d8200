import type { z } from 'zod'
import { Refusal } from './refusal'

const ISSUES_SHOWN = 3

/** Parses outside input, or refuses it with the fields that are wrong. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: plainMessage })
  if (result.success) return result.data
  const { issues } = result.error
  const tooLarge = issues.find(isTooLarge)
  if (tooLarge) throw new Refusal('TOO_LARGE', describe(tooLarge))
  throw new Refusal('VALIDATION', issues.slice(0, ISSUES_SHOWN).map(describe).join(' '))
}

/** Options for a `refine` that guards a size limit, so that it is refused as `TOO_LARGE` and nothing more is checked. */
export function tooLarge(message: string): { message: string; abort: true; params: { tooLarge: true } } {
  return { message, abort: true, params: { tooLarge: true } }
}

function isTooLarge(issue: z.core.$ZodIssue): boolean {
  return issue.code === 'custom' && issue.params?.tooLarge === true
}

function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.input === undefined) return 'This is required.'
  if (issue.code === 'invalid_key') return issue.issues[0]?.message
  return undefined
}

function describe(issue: z.core.$ZodIssue): string {
  const sentence = issue.message.slice(0, 300).replace(/\.?$/, '.')
  return issue.path.length > 0 ? `${issue.path.join('.').slice(0, 200)}: ${sentence}` : sentence
}
